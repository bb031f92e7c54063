// The plots that show a fit beside its measurements.
#pragma once

#include <span>
#include <vector>

#include <coinsim/devices/fit/curve_fit.hpp>
#include <coinsim/devices/fit/plot.hpp>
#include <coinsim/devices/fit/stream_fit.hpp>

namespace coinsim {

/// The curves as they are, and with their tails stretched.
std::vector<Plot> curve_plots(std::span<const CurveFit> curves);

/// Autocorrelation and Allan deviation.
void add_stream_plots(std::vector<Plot>& plots, const StreamFit& fit, double period_s);

}  // namespace coinsim
