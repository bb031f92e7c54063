// A measured switching curve at one or more temperatures: reset, pulse, read. The probability is
// linear between the points, and flat beyond them.
#include <algorithm>
#include <cmath>
#include <map>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/coin_source.hpp>
#include <coinsim/devices/drive/drive.hpp>

namespace coinsim {
namespace {

struct TableCurve {
    std::vector<double> drives;
    std::vector<double> probabilities;
};

TableCurve checked_table_curve(std::vector<std::pair<double, double>> points, double kelvin) {
    std::ranges::sort(points);
    TableCurve curve;
    for (const auto& [drive, p] : points) {
        if (!curve.drives.empty() && p < curve.probabilities.back()) {
            throw InputError(
                "device.probability falls from {} to {} as the drive rises to {}, at {} K. Give a "
                "curve that never falls; `coinsim fit` makes one from noisy points.",
                curve.probabilities.back(), p, drive, kelvin);
        }
        curve.drives.push_back(drive);
        curve.probabilities.push_back(p);
    }
    if (points.front().second > 0.499 || points.back().second < 0.501 ||
        points.front().first == points.back().first) {
        throw InputError(
            "device.probability spans {} to {} at {} K, but a curve must pass through 0.5, over "
            "more than one drive. Add points.",
            points.front().second, points.back().second, kelvin);
    }
    return curve;
}

class TableSource : public CoinSource {
public:
    void declare(Parameters& parameters) override {
        parameters.add("voltage_v", volts_, "Pulse amplitude of each point")
            .unit("V")
            .at_least(-1e3)
            .at_most(1e3);
        parameters.add("current_a", amperes_, "The same, in place of voltage_v")
            .unit("A")
            .at_least(-1)
            .at_most(1);
        parameters.add("probability", probabilities_, "Switching probability of each point")
            .at_least(0)
            .at_most(1)
            .required();
        parameters.add("temperature_k", kelvins_, "Of each point, or one for all")
            .unit("K")
            .at_least(1)
            .at_most(1000);
        parameters.add("pulse_width_s", pulse_width_s_, "Of the write pulse")
            .unit("s")
            .above(0)
            .at_most(1e3);
        parameters.add("resistance_ohm", resistance_ohm_, "Of the junction")
            .unit("ohm")
            .at_least(1e-3)
            .at_most(1e12);
        parameters
            .add("reset_energy_j", reset_energy_j_,
                 "Null is that of a pulse at the curve's largest drive")
            .unit("J")
            .at_least(0)
            .at_most(1);
    }

    void prepare(const DeviceSetup& /*device*/) override {
        check_lengths();
        std::map<double, std::vector<std::pair<double, double>>> points;
        for (std::size_t i = 0; i < probabilities_.size(); ++i) {
            points[kelvins_[i % kelvins_.size()]].emplace_back(drives()[i], probabilities_[i]);
        }
        std::vector<double> kelvins;
        for (const auto& [kelvin, at_kelvin] : points) {
            curves_[kelvin] = checked_table_curve(at_kelvin, kelvin);
            kelvins.push_back(kelvin);
        }
        drive_ =
            std::make_unique<Drive>(volts_.empty() ? DriveUnit::ampere : DriveUnit::volt, kelvins,
                                    [this](double kelvin) { return curve_at(kelvin); });
    }

    /// A reset and a write pulse.
    double period_s() const override { return 2 * pulse_width_s_; }
    const Drive* drive() const override { return drive_.get(); }

    std::vector<Cost> events(const Operation& operation) const override {
        const double per_square =
            pulse_width_s_ * (volts_.empty() ? resistance_ohm_ : 1 / resistance_ohm_);
        const double largest = std::ranges::max(drives(), {}, [](double x) { return std::abs(x); });
        return {
            {"reset", "reset_energy_j", 1, reset_energy_j_.value_or(largest * largest * per_square),
             reset_energy_j_ ? "" : "A pulse at the curve's largest drive"},
            {"write", "table_write_j", 1, operation.mean_square_drive * per_square,
             "Power × width of the write pulse, averaged over the cells"},
            {"read", "coin_read_j"}};
    }

private:
    const std::vector<double>& drives() const { return volts_.empty() ? amperes_ : volts_; }

    void check_lengths() const {
        if (volts_.empty() == amperes_.empty()) {
            throw InputError("a table needs device.voltage_v or device.current_a, and not both");
        }
        if (drives().size() != probabilities_.size() ||
            (kelvins_.size() != 1 && kelvins_.size() != probabilities_.size())) {
            throw InputError(
                "device.probability lists {} points, but there are {} drives and {} temperatures. "
                "Give one drive for each point, and one temperature for each or for all.",
                probabilities_.size(), drives().size(), kelvins_.size());
        }
    }

    SwitchingCurve curve_at(double kelvin) const {
        const TableCurve& curve = curves_.at(kelvin);
        return {
            curve.drives.front(), curve.drives.back(), [&](double drive) {
                return curve_logit(interpolate_points(curve.drives, curve.probabilities, drive));
            }};
    }

    std::vector<double> volts_;
    std::vector<double> amperes_;
    std::vector<double> probabilities_;
    std::vector<double> kelvins_{room_kelvin};
    double pulse_width_s_ = 2e-9;
    double resistance_ohm_ = 5000;
    std::optional<double> reset_energy_j_;

    std::map<double, TableCurve> curves_;
    /// A stand-in until `prepare`, so that the keys of a drive apply.
    std::unique_ptr<Drive> drive_ = std::make_unique<Drive>(DriveUnit::volt, nullptr);
};

const Registration<TableSource> table_source(
    "table", "A measured switching curve, as `coinsim fit` writes it");

}  // namespace
}  // namespace coinsim
