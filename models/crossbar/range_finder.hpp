// Collects the magnitudes that a quantiser meets during calibration, and chooses its step.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace coinsim {

/// How many of a quantiser's values lay beyond its range.
struct Clipping {
    double clipped = 0;
    double values = 0;

    Clipping& operator+=(const Clipping& other) {
        clipped += other.clipped;
        values += other.values;
        return *this;
    }
};

class RangeFinder {
public:
    void observe(std::span<const float> values);

    /// The power of two for which `levels` steps give the least squared error of rounding and
    /// clipping, with a quarter to spare for noise that calibration has not seen.
    float best_step(double levels) const;

private:
    /// Indexed by a float's exponent and leading three mantissa bits.
    std::vector<std::uint64_t> histogram_;
};

}  // namespace coinsim
