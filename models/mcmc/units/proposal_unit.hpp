// Turns coins into proposals, and screens them.
#pragma once

#include <coinsim/models/mcmc/chain/proposal.hpp>
#include <coinsim/models/mcmc/floorplan.hpp>
#include <coinsim/models/mcmc/units/block_unit.hpp>

namespace coinsim::mcmc {

class ProposalUnit : public BlockUnit {
public:
    TargetSocket socket{"socket", serving(&ProposalUnit::propose)};
    InitiatorSocket coins{"coins"};

    ProposalUnit(const sc_core::sc_module_name& name, const Clock& clock, const Floorplan& plan,
                 const Posterior& posterior, const Design& design);

    void account(Ledger& ledger) const override;

private:
    Cycle propose(Iteration& iteration, Cycle arrival);

    const Floorplan& plan_;
    Proposer proposer_;
    int screening_steps_;
    std::vector<Queue> screening_units_;
    std::size_t next_unit_ = 0;
    std::uint64_t proposals_ = 0;
};

}  // namespace coinsim::mcmc
