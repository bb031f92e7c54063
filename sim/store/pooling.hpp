// Pools the figures of one point's repeats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/json_file.hpp>

namespace coinsim {

/// A mean with its 95% interval.
struct PooledEstimate {
    double value = 0;
    double low = 0;
    double high = 0;
    /// The part of the interval's half-width that more repeats would shrink.
    double scatter = 0;
};

/// Student's t interval over the repeats, added in quadrature to the figure's own interval, if it
/// has one: all repeats score the same inputs, so that part does not shrink. Each element of
/// `repeats` maps names to numbers. Empty if the figure is undefined in any repeat.
std::optional<PooledEstimate> pooled_estimate(const std::vector<Json>& repeats,
                                              const std::string& name);

/// The mean of each figure, with X_low and X_high replaced by the pooled interval of X.
Json pooled_figures(const std::vector<Json>& repeats);

}  // namespace coinsim
