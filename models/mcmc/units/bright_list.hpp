// Keeps each chain's bright points: nominates dark ones, and then decides who is bright.
#pragma once

#include <coinsim/models/mcmc/chain/brightness.hpp>
#include <coinsim/models/mcmc/units/block_unit.hpp>

namespace coinsim::mcmc {

/// Nominees stream into the correction lanes, and decisions out of them, so the list adds no
/// cycles of its own unless it waits for coins.
class BrightList : public BlockUnit {
public:
    TargetSocket nomination{"nomination", serving(&BrightList::nominate)};
    TargetSocket decision{"decision", serving(&BrightList::decide)};
    InitiatorSocket coins{"coins"};

    BrightList(const sc_core::sc_module_name& name, const Clock& clock, std::size_t points,
               double nomination_rate, std::size_t chains_in_flight);

    void account(Ledger& ledger) const override;

private:
    Cycle nominate(Iteration& iteration, Cycle arrival);
    Cycle decide(Iteration& iteration, Cycle arrival);

    std::size_t points_;
    double nomination_rate_;
    std::size_t chains_in_flight_;
    Nominator nominator_;
    std::uint64_t gaps_ = 0;
    std::uint64_t decisions_ = 0;
    std::size_t longest_list_ = 0;
};

}  // namespace coinsim::mcmc
