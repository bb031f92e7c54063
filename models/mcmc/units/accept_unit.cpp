#include <coinsim/models/mcmc/chain/acceptance.hpp>
#include <coinsim/models/mcmc/units/accept_unit.hpp>

namespace coinsim::mcmc {

AcceptUnit::AcceptUnit(const sc_core::sc_module_name& name, const Clock& clock,
                       const Floorplan& plan, std::optional<int> uniform_bits)
    : BlockUnit(name, clock), plan_(plan), uniform_bits_(uniform_bits) {
    add_probe("accepted");
}

Cycle AcceptUnit::decide(Iteration& iteration, Cycle arrival) {
    tests_ += iteration.moves ? 1 : 0;
    const Cycle ready = draw_coins(
        coins, arrival, [&](Coins& supply) { accept_or_reject(iteration, uniform_bits_, supply); });
    const Cycle done = inputs_.serve(ready, 1) + plan_.accept_cycles - 1;
    show_at(done, "accepted", iteration.accepted ? 1 : 0);
    return done;
}

/// The prior is a triangular product and a sum of squares, worked out during the pass. The
/// exponential takes about six operations.
void AcceptUnit::account(Ledger& ledger) const {
    const auto parameters = static_cast<double>(plan_.size.parameters);
    const auto tests = static_cast<double>(tests_);
    const double operations = parameters * (parameters + 3) / 2 + 6;
    double_multiply_add().account(ledger, "accept", 2, tests * operations);
    ledger.charge("accept", "comparison with coins", "compare_j", tests);
}

}  // namespace coinsim::mcmc
