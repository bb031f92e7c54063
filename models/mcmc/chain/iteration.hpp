// The state of a chain, and of one iteration on its way through the block.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/models/mcmc/lanes/lane.hpp>

namespace coinsim::mcmc {

/// Whole steps of the lattice from the origin.
using Position = std::vector<std::int32_t>;

/// How far a point's likelihood L exceeds its bound B.
struct Excess {
    double ratio = 0;     ///< r = (L − B)/B
    double log_term = 0;  ///< What a bright point adds to the log weight: log r, or log L if B = 0.
    bool zero_bound = false;
};

/// A point that is bright, or nominated to be.
struct Candidate {
    std::uint32_t point = 0;
    bool bright = false;
    Excess current;
    Excess proposed;
};

/// A position, with the terms of its log weight that do not depend on brightness.
struct Site {
    Position position;
    std::vector<double> z;
    double log_prior = 0;
    BoundSum bounds;
};

struct Chain {
    bool started = false;  ///< The first iteration only finds a place to start from.
    Site current;
    std::vector<Candidate> bright;  ///< In order of point.
};

struct Iteration {
    Chain* chain = nullptr;
    Site proposed;
    bool moves = false;                 ///< Whether the proposal differs from the current position.
    double screening_bias = 0;          ///< g(θ) − g(θ′)
    std::vector<Candidate> candidates;  ///< In order of point.
    std::size_t nominees = 0;
    bool accepted = false;
};

}  // namespace coinsim::mcmc
