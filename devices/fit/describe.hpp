// Turns fitted curves and streams into the keys of a device.
#pragma once

#include <span>

#include <coinsim/devices/fit/curve_fit.hpp>
#include <coinsim/devices/fit/device_draft.hpp>
#include <coinsim/devices/fit/measurements.hpp>
#include <coinsim/devices/fit/stream_fit.hpp>

namespace coinsim {

/// A model whose deviance has less than this chance earns a warning.
inline constexpr double poor_fit_chance = 1e-3;
inline constexpr double assumed_pulse_width_s = 2e-9;

void describe_curves(DeviceDraft& draft, const FitRequest& request,
                     std::span<const CurveFit> curves);

/// Returns the time between flips, which is assumed if nothing gives it.
double describe_period(DeviceDraft& draft, const FitRequest& request, const Measurements& measured);

void describe_streams(DeviceDraft& draft, const FitRequest& request, const StreamFit& fit,
                      double period_s);

/// A value from an option, or else an assumed one.
Finding given_or_assumed(const std::string& key, std::optional<double> given, double assumed);

}  // namespace coinsim
