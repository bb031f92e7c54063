#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/heading.hpp>
#include <coinsim/core/table_file.hpp>
#include <coinsim/devices/drive/temperature_course.hpp>
#include <coinsim/devices/tabulated.hpp>

namespace coinsim {
namespace {

constexpr double kelvin_step = 0.01;

bool is_simulated_kelvin(double kelvin) {
    return kelvin >= 1 && kelvin <= 1000;
}

/// Converts from the unit in the column's heading, which must be a unit of `base`.
std::vector<double> profile_column(const TableFile& table, std::size_t column,
                                   std::string_view base) {
    const std::string symbol = table::parse_heading(table.name(column)).unit;
    const auto unit = symbol.empty() ? table::Unit{base} : table::parse_unit(symbol);
    if (!unit || unit->base != base) {
        throw InputError(
            "{}: column \"{}\" should be in {}. A profile has times first, then temperatures.",
            table.source(), table.name(column), base);
    }
    std::vector<double> values = table.numbers(column);
    for (double& value : values) {
        value = unit->to_si(value);
    }
    return values;
}

}  // namespace

void TemperatureCourse::declare(Parameters& parameters) {
    const auto has_no_profile = [this] { return !profile_; };
    parameters.add("kelvin", kelvin_, "The set point, or the start of the ramp")
        .unit("K")
        .at_least(1)
        .at_most(1000)
        .only_if(has_no_profile, "there is no profile");
    parameters.add("ramp_k_per_s", ramp_k_per_s_, "Steady warming or cooling")
        .unit("K/s")
        .at_least(-1e12)
        .at_most(1e12)
        .only_if(has_no_profile, "there is no profile");
    parameters.add("profile", profile_,
                   "A table of times and temperatures, joined by lines and held at its end");
}

void TemperatureCourse::prepare(double nominal_kelvin) {
    if (profile_) {
        ramp_k_per_s_ = {};
        read_profile(*profile_);
    } else if (kelvin_ || ramp_k_per_s_) {
        times_s_ = {0};
        kelvins_ = {kelvin_.value_or(nominal_kelvin)};
        step_s_ = kelvin_step / std::abs(ramp_k_per_s_.value_or(0));
    } else {
        throw InputError("device.noise.temperature needs kelvin, ramp_k_per_s or profile");
    }
}

/// The first row is at the first flip, whatever the logger's clock said.
void TemperatureCourse::read_profile(const std::filesystem::path& file) {
    const TableFile table = read_table(file);
    if (table.columns() != 2) {
        throw InputError("{} has {} columns, but a profile has two: time and temperature",
                         table.source(), table.columns());
    }
    times_s_ = profile_column(table, 0, "s");
    kelvins_ = profile_column(table, 1, "K");
    step_s_ = HUGE_VAL;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (!is_simulated_kelvin(kelvins_[row])) {
            throw InputError("{}: {:g} K is outside 1 to 1000 K. Name the unit in the heading.",
                             table.where(row, 1), kelvins_[row]);
        }
        if (row > 0) {
            const double lapse_s = times_s_[row] - times_s_[row - 1];
            if (lapse_s <= 0) {
                throw InputError("{}: {} is no later than the row before. Times must rise.",
                                 table.where(row, 0), table.text(row, 0));
            }
            const double change = std::abs(kelvins_[row] - kelvins_[row - 1]);
            step_s_ = std::min(step_s_, lapse_s * kelvin_step / change);
        }
    }
    // One sudden jump should not make every other moment slow to simulate.
    step_s_ = std::max(step_s_, (times_s_.back() - times_s_.front()) * 1e-5);
}

double TemperatureCourse::kelvin_at(double time_s) const {
    const double kelvin = interpolate_points(times_s_, kelvins_, times_s_.front() + time_s) +
                          ramp_k_per_s_.value_or(0) * time_s;
    if (!is_simulated_kelvin(kelvin)) {
        throw InputError(
            "device.noise.temperature.ramp_k_per_s is {}, which leaves 1 to 1000 K after {:g} s. "
            "Make it gentler, or give a profile.",
            ramp_k_per_s_.value_or(0), time_s);
    }
    return kelvin;
}

}  // namespace coinsim
