#include <coinsim/models/mcmc/units/proposal_unit.hpp>

namespace coinsim::mcmc {

ProposalUnit::ProposalUnit(const sc_core::sc_module_name& name, const Clock& clock,
                           const Floorplan& plan, const Posterior& posterior, const Design& design)
    : BlockUnit(name, clock),
      plan_(plan),
      proposer_(posterior, design.lattice, design.screening_steps, design.uniform_bits),
      screening_steps_(design.screening_steps),
      screening_units_(plan.screening_units) {
    add_probe("screening");
}

/// A plain proposal's few cycles are part of the accept unit's latency.
Cycle ProposalUnit::propose(Iteration& iteration, Cycle arrival) {
    const std::uint64_t count = iteration.chain->started ? 1 : proposer_.scattering_proposals();
    proposals_ += count;
    const Cycle ready =
        draw_coins(coins, arrival, [&](Coins& supply) { proposer_.propose(iteration, supply); });
    if (screening_units_.empty()) {
        return ready;
    }
    const std::uint64_t issue = count * plan_.screening_issue_cycles;
    const Cycle start =
        screening_units_[next_unit_++ % screening_units_.size()].serve(ready, issue) - issue;
    const Cycle done = start + count * plan_.screening_latency_cycles;
    show_between(start, done, "screening", 1);
    return done;
}

void ProposalUnit::account(Ledger& ledger) const {
    const auto proposals = static_cast<double>(proposals_);
    const double coordinates =
        proposals * std::max(screening_steps_, 1) * static_cast<double>(plan_.size.parameters);
    ledger.charge("proposal", "difference of two words", "int8_add_j", coordinates);
    ledger.charge("proposal", "lattice step", "int32_add_j", coordinates);
    screening_circuit(plan_.size)
        .account(ledger, "proposal", static_cast<double>(plan_.screening_units),
                 proposals * screening_steps_);
}

}  // namespace coinsim::mcmc
