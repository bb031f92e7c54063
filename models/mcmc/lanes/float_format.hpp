// A float with 8 exponent bits, no subnormals and any mantissa width, carried in a double.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace coinsim::mcmc {

struct FloatFormat {
    int mantissa_bits = 12;

    static constexpr double smallest_normal = 0x1p-126;

    int dropped_bits() const { return 52 - mantissa_bits; }
    std::uint64_t dropped_mask() const { return (std::uint64_t{1} << dropped_bits()) - 1; }
    double unit_roundoff() const { return std::ldexp(1.0, -mantissa_bits - 1); }

    /// Ties go to even, and what is below the smallest normal number becomes 0.
    double nearest(double value) const {
        const auto bits = std::bit_cast<std::uint64_t>(value);
        const std::uint64_t carried = bits + dropped_mask() / 2 + (bits >> dropped_bits() & 1);
        const auto rounded = std::bit_cast<double>(carried & ~dropped_mask());
        return std::abs(rounded) < smallest_normal ? 0 : rounded;
    }

    /// For a value that is not negative.
    double up(double value) const {
        const auto bits = std::bit_cast<std::uint64_t>(std::fmax(value, smallest_normal));
        return std::bit_cast<double>((bits + dropped_mask()) & ~dropped_mask());
    }
};

}  // namespace coinsim::mcmc
