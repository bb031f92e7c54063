// Tells drift from the correlation of neighbouring flips by the Allan variance.
//
// The differences of disjoint pairs of blocks are Haar wavelet coefficients, which are nearly
// independent and Gaussian. So each block length gives a χ² variable, and these a likelihood.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <coinsim/core/bits/stream_counts.hpp>
#include <coinsim/devices/fit/estimate.hpp>
#include <coinsim/devices/fit/stream_model.hpp>

namespace coinsim {

/// Variances are means over the devices.
struct AllanPoint {
    double block_flips = 0;
    double pairs = 0;
    double measured = 0;
    double degrees_of_freedom = 0;
    double without_drift = 0;
    double fitted = 0;
};

struct FittedDrift {
    Estimate sd;  ///< Of the probability.
    Estimate time_constant_flips;
    /// False if the time constant is as long as the record, so that both are lower bounds.
    bool resolved = true;
};

struct DriftFit {
    StreamModel model;
    std::optional<FittedDrift> drift;  ///< Empty unless the streams show it beyond doubt.
    std::vector<AllanPoint> allan;
    LackOfFit lack_of_fit;
};

DriftFit fit_drift(std::span<const StreamCounts> streams);

}  // namespace coinsim
