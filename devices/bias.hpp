// Turns a requested probability into one that a cell can be set to.
#pragma once

#include <optional>

namespace coinsim {

enum class Rounding { nearest, down, up, stochastic };

struct BiasPrecision {
    std::optional<int> bits;
    Rounding rounding = Rounding::nearest;
    double min_probability = 0;

    /// Quantises, then clamps. Only stochastic rounding reads `uniform`, which lies in (0, 1).
    float programmed(float requested, float uniform) const;
};

}  // namespace coinsim
