// The voltage or current that sets a cell, with its switching curve at each temperature.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include <coinsim/devices/drive/switching_curve.hpp>

namespace coinsim {

enum class DriveUnit { volt, ampere };

/// A computed curve's converter spans probabilities this near to 0 and 1, by assumption.
inline constexpr double usual_drive_reach = 1e-3;

class Drive {
public:
    using CurveAt = std::function<SwitchingCurve(double kelvin)>;

    /// A curve that physics gives at any temperature. The device runs at room temperature.
    Drive(DriveUnit unit, CurveAt curve_at);
    /// Curves known at these rising temperatures. The device runs at the one nearest to a room's.
    Drive(DriveUnit unit, std::vector<double> kelvins, CurveAt curve_at);

    DriveUnit unit() const { return unit_; }
    double nominal_kelvin() const { return nominal_kelvin_; }
    double lowest_kelvin() const { return kelvins_.front(); }
    double highest_kelvin() const { return kelvins_.back(); }
    /// Throws InputError, naming `key`, if the curves do not cover this temperature.
    void require_kelvin(double kelvin, std::string_view key) const;

    /// Curves are worked out when first needed, and interpolated between known temperatures.
    std::shared_ptr<const SwitchingCurve> curve(double kelvin) const;

private:
    using Curves = std::map<double, std::shared_ptr<const SwitchingCurve>>;

    const std::shared_ptr<const SwitchingCurve>& known_curve(double kelvin) const;

    DriveUnit unit_;
    std::vector<double> kelvins_;
    double nominal_kelvin_;
    CurveAt curve_at_;

    mutable std::mutex mutex_;
    mutable Curves known_;
    mutable Curves interpolated_;
};

}  // namespace coinsim
