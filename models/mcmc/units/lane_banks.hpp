// The two banks of lanes. One passes over all points, and one corrects a few in double precision.
#pragma once

#include <coinsim/models/mcmc/chain/brightness.hpp>
#include <coinsim/models/mcmc/floorplan.hpp>
#include <coinsim/models/mcmc/units/block_unit.hpp>

namespace coinsim::mcmc {

/// Pipelined lanes that each take in one point a cycle.
class LaneBank : public BlockUnit {
public:
    InitiatorSocket memory{"memory"};

    void account(Ledger& ledger) const override;

protected:
    LaneBank(const sc_core::sc_module_name& name, const Clock& clock, const char* component,
             LaneCircuit lane, std::uint64_t lanes);

    /// Reads `points` and makes `evaluations` of them. Returns when the last leaves its lane.
    Cycle stream(std::uint64_t points, std::uint64_t evaluations, Cycle arrival);
    std::uint64_t lanes() const { return lanes_; }

private:
    const char* component_;
    LaneCircuit lane_;
    std::uint64_t lanes_;
    Queue inputs_;
    std::uint64_t evaluations_ = 0;
};

class PassLanes : public LaneBank {
public:
    TargetSocket socket{"socket", serving(&PassLanes::pass)};

    PassLanes(const sc_core::sc_module_name& name, const Clock& clock, const Floorplan& plan,
              const Lane& lane)
        : LaneBank(name, clock, "lanes", plan.pass_lane, plan.pass_lanes),
          arithmetic_(lane),
          points_(plan.size.points) {}

private:
    Cycle pass(Iteration& iteration, Cycle arrival);

    const Lane& arithmetic_;
    std::size_t points_;
};

class CorrectionLanes : public LaneBank {
public:
    TargetSocket socket{"socket", serving(&CorrectionLanes::correct)};

    CorrectionLanes(const sc_core::sc_module_name& name, const Clock& clock, const Floorplan& plan,
                    const Posterior& posterior, const Lane& lane)
        : LaneBank(name, clock, "correction lanes", plan.correction_lane, plan.correction_lanes),
          corrector_(posterior, lane) {}

private:
    Cycle correct(Iteration& iteration, Cycle arrival);

    Corrector corrector_;
};

}  // namespace coinsim::mcmc
