// Proposes positions: one symmetric step on a lattice, or several screened by a cheap density g.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <coinsim/models/mcmc/chain/coins.hpp>
#include <coinsim/models/mcmc/chain/iteration.hpp>

namespace coinsim::mcmc {

/// A step adds U₁ − U₂ to each coordinate, which stays symmetric when all coins share a bias.
struct Lattice {
    double spacing = 0.01;
    std::int64_t limit = std::numeric_limits<std::int32_t>::max();  ///< Steps past it are refused.
    int word_bits = 8;

    /// The lattice whose steps have this standard deviation.
    static Lattice with_step(double step);
};

/// Passes with probability min(1, e^log_ratio), unless the uniform number is cut to a few bits.
bool metropolis_test(double log_ratio, std::optional<int> uniform_bits, Coins& coins);

class Proposer {
public:
    Proposer(const Posterior& posterior, Lattice lattice, int screening_steps,
             std::optional<int> uniform_bits);

    /// Sets `proposed` but for its bounds, `moves` and `screening_bias`.
    void propose(Iteration& iteration, Coins& coins);

    /// Moves a site to `position`, leaving its bounds alone.
    void place(Site& site, const Position& position) const;

    /// How many proposals the first iteration chains, to spread the chains out.
    std::size_t scattering_proposals() const { return posterior_.parameters() / 4 + 1; }

private:
    void scatter(Iteration& iteration, Coins& coins);
    void walk(Iteration& iteration, Coins& coins);
    bool step(const Position& from, Coins& coins);
    double log_screen(const Position& position) const;

    const Posterior& posterior_;
    Lattice lattice_;
    int screening_steps_;
    std::optional<int> uniform_bits_;
    double tail_start_;
    std::vector<std::uint32_t> words_;
    Position trial_;
};

}  // namespace coinsim::mcmc
