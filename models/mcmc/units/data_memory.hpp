// Holds the data for both banks of lanes, which may have to share its bandwidth.
#pragma once

#include <coinsim/models/mcmc/floorplan.hpp>
#include <coinsim/models/mcmc/units/block_unit.hpp>

namespace coinsim::mcmc {

struct PointRead {
    std::uint64_t points = 0;
};

class DataMemory : public BlockUnit {
public:
    TargetSocket pass_port{"pass_port", serving(&DataMemory::read_for_pass)};
    TargetSocket correction_port{"correction_port", serving(&DataMemory::read_for_correction)};

    DataMemory(const sc_core::sc_module_name& name, const Clock& clock, const Floorplan& plan)
        : BlockUnit(name, clock), plan_(plan) {}

    void account(Ledger& ledger) const override;

private:
    Cycle read_for_pass(PointRead& request, Cycle arrival);
    Cycle read_for_correction(PointRead& request, Cycle arrival);
    Cycle transfer(std::uint64_t bits, Cycle arrival);

    const Floorplan& plan_;
    Queue bus_;
    std::uint64_t pass_points_ = 0;
    std::uint64_t correction_points_ = 0;
};

}  // namespace coinsim::mcmc
