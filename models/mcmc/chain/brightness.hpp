// Decides which points are bright, so that summing over brightness restores the true likelihood.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/models/mcmc/chain/coins.hpp>
#include <coinsim/models/mcmc/chain/iteration.hpp>

namespace coinsim::mcmc {

/// Nominates each dark point with probability q, by skipping geometrically from one to the next.
class Nominator {
public:
    Nominator(std::size_t points, double rate);

    /// Sets `candidates` to the bright points and the nominees. At first every point is nominated.
    void nominate(Iteration& iteration, Coins& coins) const;

private:
    std::size_t gap(Coins& coins) const;

    std::size_t points_;
    std::vector<double> digit_chances_;
    double stop_chance_;
};

/// Finds the candidates' excess in double precision: a nominee's at the current position, and
/// everyone's at the proposed one, before it is known who stays bright.
class Corrector {
public:
    Corrector(const Posterior& posterior, const Lane& lane) : posterior_(posterior), lane_(lane) {}

    /// Returns the number of evaluations. A bound above the likelihood is a std::logic_error.
    std::size_t correct(Iteration& iteration);

private:
    std::size_t evaluate(const Site& site, std::vector<Candidate>& candidates, bool nominees_only,
                         Excess Candidate::*result);

    const Posterior& posterior_;
    const Lane& lane_;
    std::vector<std::uint32_t> points_;
    std::vector<double> bounds_;
};

/// A bright point turns dark with probability min(1, q/r) and a nominee bright with min(1, r/q),
/// both at the current position. At first a point is bright with probability r/(1 + r).
void update_brightness(Iteration& iteration, double nomination_rate, Coins& coins);

}  // namespace coinsim::mcmc
