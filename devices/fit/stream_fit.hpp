// Estimates bias, spread, correlation and drift from the bitstreams of like devices.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <coinsim/devices/fit/drift_fit.hpp>

namespace coinsim {

/// Autocorrelation about each device's own mean.
struct LagPoint {
    double lag = 0;
    double measured = 0;
    double standard_error = 0;
    double fitted = 0;
};

struct StreamFit : DriftFit {
    double flips = 0;  ///< The mean over the devices.
    double devices = 0;
    Estimate probability;
    /// The standard deviation between devices that neither sampling nor drift explains. Empty for
    /// one device.
    std::optional<Estimate> spread;
    /// Of the chain, without what drift adds. Empty if no device ever changes state.
    std::optional<Estimate> rho;
    std::vector<LagPoint> lags;
};

/// `requested` holds the probability that each device was set to, or is empty if all are alike.
/// `common_correlation` is the mean over all pairs of devices, which widens the interval of their
/// mean.
StreamFit fit_streams(std::span<const StreamCounts> streams, std::span<const double> requested = {},
                      double common_correlation = 0);

}  // namespace coinsim
