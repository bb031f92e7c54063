#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/coin_source.hpp>
#include <coinsim/devices/drive/drive.hpp>

namespace coinsim {
namespace {

/// From under 1 K to over 1000 K in steps of 2%, room temperature among them.
std::vector<double> ladder_of_kelvins() {
    std::vector<double> kelvins;
    for (int step = -289; step <= 61; ++step) {
        kelvins.push_back(room_kelvin * std::pow(1.02, step));
    }
    return kelvins;
}

}  // namespace

Drive::Drive(DriveUnit unit, CurveAt curve_at)
    : Drive(unit, ladder_of_kelvins(), std::move(curve_at)) {}

Drive::Drive(DriveUnit unit, std::vector<double> kelvins, CurveAt curve_at)
    : unit_(unit),
      kelvins_(std::move(kelvins)),
      nominal_kelvin_(std::ranges::min(
          kelvins_, {}, [](double kelvin) { return std::abs(kelvin - room_kelvin); })),
      curve_at_(std::move(curve_at)) {}

void Drive::require_kelvin(double kelvin, std::string_view key) const {
    if (kelvin < lowest_kelvin() || kelvin > highest_kelvin()) {
        throw InputError(
            "{} reaches {:g} K, but the device's curves cover {:g} to {:g} K. Stay within them, "
            "add a curve, or use device.noise.temperature with its sensitivity_per_k.",
            key, kelvin, lowest_kelvin(), highest_kelvin());
    }
}

std::shared_ptr<const SwitchingCurve> Drive::curve(double kelvin) const {
    constexpr std::size_t most_kept = 1024;
    kelvin = std::clamp(kelvin, lowest_kelvin(), highest_kelvin());
    const auto above = std::ranges::lower_bound(kelvins_, kelvin);
    const std::scoped_lock lock(mutex_);
    if (*above == kelvin) {
        return known_curve(kelvin);
    }
    if (interpolated_.size() > most_kept) {
        interpolated_.clear();
    }
    auto& curve = interpolated_[kelvin];
    if (!curve) {
        const double below = *(above - 1);
        curve = std::make_shared<SwitchingCurve>(SwitchingCurve::between(
            *known_curve(below), *known_curve(*above), (kelvin - below) / (*above - below)));
    }
    return curve;
}

const std::shared_ptr<const SwitchingCurve>& Drive::known_curve(double kelvin) const {
    auto& curve = known_[kelvin];
    if (!curve) {
        curve = std::make_shared<SwitchingCurve>(curve_at_(kelvin));
    }
    return curve;
}

}  // namespace coinsim
