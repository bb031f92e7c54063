#include <cmath>
#include <utility>

#include <coinsim/models/mcmc/chain/acceptance.hpp>
#include <coinsim/models/mcmc/chain/proposal.hpp>

namespace coinsim::mcmc {
namespace {

/// A point whose bound is zero has no weight while it is dark.
double log_weight(const Site& site, const std::vector<Candidate>& bright,
                  Excess Candidate::*excess) {
    double weight = site.log_prior + site.bounds.finite;
    std::size_t zero_bounds = 0;
    for (const Candidate& candidate : bright) {
        weight += (candidate.*excess).log_term;
        zero_bounds += (candidate.*excess).zero_bound ? 1 : 0;
    }
    return zero_bounds == site.bounds.zeros ? weight : -HUGE_VAL;
}

}  // namespace

double current_log_weight(const Chain& chain) {
    return log_weight(chain.current, chain.bright, &Candidate::current);
}

double proposed_log_weight(const Iteration& iteration) {
    return log_weight(iteration.proposed, iteration.chain->bright, &Candidate::proposed);
}

void accept_or_reject(Iteration& iteration, std::optional<int> uniform_bits, Coins& coins) {
    Chain& chain = *iteration.chain;
    iteration.accepted = false;
    if (!std::exchange(chain.started, true)) {
        chain.current.bounds = iteration.proposed.bounds;
    } else if (iteration.moves) {
        const double gain = proposed_log_weight(iteration) - current_log_weight(chain);
        if (metropolis_test(gain + iteration.screening_bias, uniform_bits, coins)) {
            adopt_proposal(iteration);
        }
    }
}

void adopt_proposal(Iteration& iteration) {
    std::swap(iteration.chain->current, iteration.proposed);
    for (Candidate& candidate : iteration.chain->bright) {
        candidate.current = candidate.proposed;
    }
    iteration.accepted = true;
}

}  // namespace coinsim::mcmc
