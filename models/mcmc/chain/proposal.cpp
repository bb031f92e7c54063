#include <algorithm>
#include <cmath>

#include <coinsim/models/mcmc/chain/proposal.hpp>

namespace coinsim::mcmc {

Lattice Lattice::with_step(double step) {
    return {.spacing = step / std::sqrt((256.0 * 256 - 1) / 6)};
}

bool metropolis_test(double log_ratio, std::optional<int> uniform_bits, Coins& coins) {
    if (log_ratio >= 0) {
        return true;
    }
    if (!uniform_bits) {
        return coins.chance(std::exp(log_ratio));
    }
    std::uint32_t uniform = 0;
    coins.words(*uniform_bits, {&uniform, 1});
    return std::log(std::ldexp(uniform, -*uniform_bits)) < log_ratio;
}

Proposer::Proposer(const Posterior& posterior, Lattice lattice, int screening_steps,
                   std::optional<int> uniform_bits)
    : posterior_(posterior),
      lattice_(lattice),
      screening_steps_(screening_steps),
      uniform_bits_(uniform_bits),
      words_(posterior.parameters()),
      trial_(posterior.parameters()) {
    const auto dimensions = static_cast<double>(posterior.parameters());
    tail_start_ = dimensions + 2 * std::sqrt(2 * dimensions);
}

void Proposer::propose(Iteration& iteration, Coins& coins) {
    if (iteration.chain->started) {
        walk(iteration, coins);
    } else {
        scatter(iteration, coins);
    }
}

void Proposer::place(Site& site, const Position& position) const {
    site.position = position;
    site.z.resize(position.size());
    std::ranges::transform(position, site.z.begin(), [&](auto i) { return i * lattice_.spacing; });
    site.log_prior = posterior_.log_prior(site.z);
}

void Proposer::scatter(Iteration& iteration, Coins& coins) {
    Site& current = iteration.chain->current;
    place(current, Position(posterior_.parameters()));
    for (std::size_t i = 0; i < scattering_proposals(); ++i) {
        walk(iteration, coins);
        if (iteration.moves) {
            current = iteration.proposed;
        }
    }
    iteration.proposed = current;
    iteration.moves = true;
}

void Proposer::walk(Iteration& iteration, Coins& coins) {
    const Position& start = iteration.chain->current.position;
    Position& position = iteration.proposed.position = start;
    if (screening_steps_ == 0 && step(position, coins)) {
        position.swap(trial_);
    }
    const double first_screen = log_screen(position);
    double screen = first_screen;
    for (int i = 0; i < screening_steps_; ++i) {
        if (step(position, coins)) {
            const double trial_screen = log_screen(trial_);
            if (metropolis_test(trial_screen - screen, uniform_bits_, coins)) {
                position.swap(trial_);
                screen = trial_screen;
            }
        }
    }
    iteration.screening_bias = first_screen - screen;
    iteration.moves = position != start;
    if (iteration.moves) {
        place(iteration.proposed, position);
        iteration.moves = std::isfinite(iteration.proposed.log_prior);
    }
}

/// Leaves the step in `trial_`, and returns whether that is on the lattice.
bool Proposer::step(const Position& from, Coins& coins) {
    const int bits = lattice_.word_bits;
    coins.words(2 * bits, words_);
    std::int64_t farthest = 0;
    for (std::size_t j = 0; j < from.size(); ++j) {
        const std::int64_t moved =
            std::int64_t{from[j]} + (words_[j] >> bits) - (words_[j] & ((1U << bits) - 1));
        farthest = std::max(farthest, std::abs(moved));
        trial_[j] = static_cast<std::int32_t>(moved);
    }
    return farthest <= lattice_.limit;
}

/// g = −‖z‖²/2 where the posterior should be, and falls only as ‖z‖ beyond. With Gaussian tails,
/// a chain that reached the posterior's heavier ones would stick there.
double Proposer::log_screen(const Position& position) const {
    double squares = 0;
    for (const double steps : position) {
        squares += steps * steps;
    }
    squares *= lattice_.spacing * lattice_.spacing;
    return squares <= tail_start_ ? -squares / 2
                                  : tail_start_ / 2 - std::sqrt(tail_start_ * squares);
}

}  // namespace coinsim::mcmc
