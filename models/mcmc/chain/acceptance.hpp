// Accepts or rejects a proposal, with brightness held fixed.
#pragma once

#include <optional>

#include <coinsim/models/mcmc/chain/coins.hpp>
#include <coinsim/models/mcmc/chain/iteration.hpp>

namespace coinsim::mcmc {

/// W = log prior + Σ_all bₙ + Σ_bright log rₙ, at the current or the proposed position.
double current_log_weight(const Chain& chain);
double proposed_log_weight(const Iteration& iteration);

/// Moves the chain to the proposal with probability min(1, exp(W(θ′) − W(θ) + g(θ) − g(θ′))).
void accept_or_reject(Iteration& iteration, std::optional<int> uniform_bits, Coins& coins);

/// Moves the chain to the proposal, whose values become the cached ones.
void adopt_proposal(Iteration& iteration);

}  // namespace coinsim::mcmc
