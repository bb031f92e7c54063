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

/// The one column whose heading has a unit of `base`, or starts with `word`. In a table of two
/// columns that says neither, it is the one at `place`.
std::size_t find_profile_column(const TableFile& table, std::string_view word,
                                std::string_view base, std::size_t place) {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < table.columns(); ++column) {
        const table::Heading heading = table::parse_heading(table.name(column));
        const auto unit = table::parse_unit(heading.unit);
        if (heading.quantity.starts_with(word) || (unit && unit->base == base)) {
            found.push_back(column);
        }
    }
    if (found.size() != 1 && (!found.empty() || table.columns() != 2)) {
        throw InputError(
            "{} has {} columns in {}, but a profile needs one of times and one of temperatures. "
            "Head them time_s and temperature_k.",
            table.source(), found.size(), base);
    }
    return found.empty() ? place : found.front();
}

/// Converts from the unit in the column's heading, which must be a unit of `base`.
std::vector<double> profile_column(const TableFile& table, std::size_t column,
                                   std::string_view base) {
    const std::string symbol = table::parse_heading(table.name(column)).unit;
    const auto unit = symbol.empty() ? table::Unit{base} : table::parse_unit(symbol);
    if (!unit || unit->base != base) {
        throw InputError("{}: column \"{}\" should be in {}. Name the unit in its heading.",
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
    const std::size_t time = find_profile_column(table, "time", "s", 0);
    const std::size_t temperature = find_profile_column(table, "temp", "K", time == 0 ? 1 : 0);
    if (time == temperature) {
        throw InputError("{}: no column of times was found. Head it time_s.", table.source());
    }
    times_s_ = profile_column(table, time, "s");
    kelvins_ = profile_column(table, temperature, "K");
    step_s_ = HUGE_VAL;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (!is_simulated_kelvin(kelvins_[row])) {
            throw InputError("{}: {:g} K is outside 1 to 1000 K. Name the unit in the heading.",
                             table.where(row, temperature), kelvins_[row]);
        }
        if (row > 0) {
            const double lapse_s = times_s_[row] - times_s_[row - 1];
            if (lapse_s <= 0) {
                throw InputError("{}: {} is no later than the row before. Times must rise.",
                                 table.where(row, time), table.text(row, time));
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
