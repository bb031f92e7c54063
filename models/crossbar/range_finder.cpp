#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <coinsim/models/crossbar/range_finder.hpp>

namespace coinsim {
namespace {

constexpr int dropped_bits = 20;
constexpr std::uint32_t finite_bins = 255 * 8;

double bin_magnitude(std::uint32_t bin) {
    return std::bit_cast<float>(bin << dropped_bits | 1U << (dropped_bits - 1));
}

}  // namespace

void RangeFinder::observe(std::span<const float> values) {
    histogram_.resize(1U << (31 - dropped_bits));
    for (const float value : values) {
        ++histogram_[std::bit_cast<std::uint32_t>(std::abs(value)) >> dropped_bits];
    }
}

float RangeFinder::best_step(double levels) const {
    constexpr double headroom = 1.25;
    std::vector<std::uint32_t> seen;
    for (std::uint32_t bin = 1; bin < std::min<std::size_t>(finite_bins, histogram_.size());
         ++bin) {
        if (histogram_[bin] > 0) {
            seen.push_back(bin);
        }
    }
    if (seen.empty()) {
        return static_cast<float>(1 / levels);
    }
    const int widest =
        std::clamp(std::ilogb(headroom * bin_magnitude(seen.back()) / levels) + 1, -100, 120);
    double best = 1;
    double least_error = std::numeric_limits<double>::infinity();
    for (int exponent = widest; exponent > widest - 16; --exponent) {
        const double step = std::ldexp(1.0, exponent);
        double error = 0;
        for (const std::uint32_t bin : seen) {
            const double magnitude = bin_magnitude(bin);
            const double clipped = std::max(0.0, headroom * magnitude - levels * step);
            const double rounded = magnitude < step / 2 ? magnitude * magnitude : step * step / 12;
            error += static_cast<double>(histogram_[bin]) * (rounded + clipped * clipped);
        }
        if (error < least_error) {
            least_error = error;
            best = step;
        }
    }
    return static_cast<float>(best);
}

}  // namespace coinsim
