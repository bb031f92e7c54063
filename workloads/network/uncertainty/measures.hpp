// Measures of how well the entropy of a vote tells what the network does not know.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <coinsim/core/statistics.hpp>

namespace coinsim {

/// The entropies of a network's right and wrong answers.
struct GradedEntropies {
    std::vector<float> right;
    std::vector<float> wrong;
};

inline constexpr std::size_t entropy_bins = 15;

/// Bin b holds entropies in (b / 15, (b + 1) / 15]. The first also holds 0.
struct EntropyHistogram {
    explicit EntropyHistogram(std::span<const float> entropies);

    std::array<double, entropy_bins> count{};
    std::array<double, entropy_bins> sum{};
};

/// UCE (Laves et al., 2019): the gap between error rate and mean entropy in each bin, weighted
/// by the bin's share of the inputs. Empty if there are no inputs.
std::optional<double> uncertainty_calibration_error(const GradedEntropies& entropies);

/// A 95% interval for that figure over other inputs of the same kind. Noise in the bins can only
/// add to their gaps on average, so the lower end allows for that too.
Interval calibration_error_interval(const GradedEntropies& entropies);

/// The chance that a positive scores above a negative, with ties as a half. Empty if either
/// set is.
std::optional<double> auroc(std::span<const float> positives, std::vector<float> negatives);

}  // namespace coinsim
