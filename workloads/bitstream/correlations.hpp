// Correlation between the flips that different devices make at the same time. A device that never
// changes has none defined.
#pragma once

#include <optional>
#include <span>

#include <coinsim/workloads/bitstream/bit_analyser.hpp>

namespace coinsim {

/// The pairs' summed covariance over the most that it could be.
std::optional<double> pair_correlation(const ArrayCounts& counts, std::span<const PairCount> pairs);

/// The same over all pairs in the array, from the variance of its sum.
std::optional<double> common_correlation(const ArrayCounts& counts);

}  // namespace coinsim
