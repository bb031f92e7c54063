// Adds the prior to the lanes' sums, and accepts or rejects the proposal.
#pragma once

#include <coinsim/models/mcmc/floorplan.hpp>
#include <coinsim/models/mcmc/units/block_unit.hpp>

namespace coinsim::mcmc {

class AcceptUnit : public BlockUnit {
public:
    TargetSocket socket{"socket", serving(&AcceptUnit::decide)};
    InitiatorSocket coins{"coins"};

    AcceptUnit(const sc_core::sc_module_name& name, const Clock& clock, const Floorplan& plan,
               std::optional<int> uniform_bits);

    void account(Ledger& ledger) const override;

private:
    Cycle decide(Iteration& iteration, Cycle arrival);

    const Floorplan& plan_;
    std::optional<int> uniform_bits_;
    Queue inputs_;
    std::uint64_t tests_ = 0;
};

}  // namespace coinsim::mcmc
