// Turns a requested probability into one that a cell can be set to.
#pragma once

#include <optional>

namespace coinsim {

enum class Rounding { nearest, down, up, stochastic };

/// Rounds to a whole number. Only stochastic rounding reads `uniform`, which lies in (0, 1).
double round_to_level(double level, Rounding rounding, double uniform);

/// Whose switching curve is used to set a cell: the nominal one, or its own.
enum class Calibration { shared, per_cell };

struct BiasPrecision {
    std::optional<int> bits;
    Rounding rounding = Rounding::nearest;
    double min_probability = 0;

    std::optional<int> drive_bits;
    Calibration calibration = Calibration::shared;
    double calibration_kelvin = 0;

    /// Quantises the probability, then clamps it.
    float programmed(float requested, float uniform) const;
};

}  // namespace coinsim
