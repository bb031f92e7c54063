#include <algorithm>
#include <cmath>
#include <map>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/fit/curve_conditions.hpp>
#include <coinsim/devices/fit/curve_file.hpp>

namespace coinsim {
namespace {

double trials_at(const TableFile& table, std::size_t row, std::size_t column) {
    const double trials = table.number(row, column);
    if (trials < 1 || trials > 1e12 || trials != std::floor(trials)) {
        throw InputError("{}: {} is not a number of trials. Give a whole number from 1 to 10^12.",
                         table.where(row, column), table.text(row, column));
    }
    return trials;
}

double drive_at(const TableFile& table, std::size_t row, std::size_t column,
                const table::Unit& unit) {
    const double drive = unit.to_si(table.number(row, column));
    if (std::abs(drive) > (unit.base == "V" ? 20 : 0.1)) {
        throw InputError(
            "{}: {:g} {} is too much for a junction. Put the unit in the heading, as in "
            "\"voltage (mV)\" or \"current (uA)\", or give --drive-unit.",
            table.where(row, column), drive, unit.base);
    }
    return drive;
}

/// `whole` is the value that stands for certainty: 1, 100 or the number of trials.
double probability_at(const TableFile& table, std::size_t row, std::size_t column, double whole,
                      bool is_count) {
    const double value = table.number(row, column);
    const double probability = value / (table.text(row, column).ends_with('%') ? 1 : whole);
    if (is_count && (probability < 0 || probability > 1 || value != std::floor(value))) {
        throw InputError(
            "{}: {} is not a count out of {:g} trials. Give --trials, or head the "
            "column \"probability\".",
            table.where(row, column), table.text(row, column), whole);
    }
    if (probability < 0 || probability > 1) {
        throw InputError(
            "{}: {} is not a probability from 0 to {:g}.{}", table.where(row, column),
            table.text(row, column), whole,
            whole == 1 ? " If it is in percent, put (%) in the heading or give --percent." : "");
    }
    return probability;
}

/// The fewest trials of which every probability is a whole number.
std::optional<double> trials_from_steps(std::span<const CurvePoint> points) {
    for (int trials = 1; trials <= 1'000'000; ++trials) {
        if (std::ranges::all_of(points, [&](const CurvePoint& point) {
                return std::abs(std::remainder(point.probability * trials, 1)) < 1e-7;
            })) {
            return trials;
        }
    }
    return std::nullopt;
}

void assume_trials(MeasuredCurve& curve) {
    const std::optional<double> steps = trials_from_steps(curve.points);
    for (CurvePoint& point : curve.points) {
        point.trials = steps.value_or(1000);
    }
    curve.trials_from = Provenance::assumed(steps ? "the steps between probabilities; give --trials"
                                                  : "give --trials");
}

class CurveReader {
public:
    CurveReader(const TableFile& table, const FitRequest& request, std::size_t index)
        : table_(table),
          columns_(find_curve_columns(table)),
          conditions_(curve_conditions(table, columns_, request, index)) {}

    const CurveColumns& columns() const { return columns_; }

    std::vector<MeasuredCurve> curves() const {
        std::map<double, MeasuredCurve> by_kelvin;
        for (const std::size_t column : columns_.outcomes) {
            for (std::size_t row = 0; row < table_.rows(); ++row) {
                // Curves side by side need not cover the same drives.
                if (columns_.outcomes.size() == 1 || !table_.is_missing(row, column)) {
                    const auto entry =
                        by_kelvin.try_emplace(kelvin(row, column), conditions_.curve);
                    entry.first->second.points.push_back(point(row, column));
                }
            }
        }
        std::vector<MeasuredCurve> curves;
        for (auto& [kelvin, curve] : by_kelvin) {
            curve.kelvin = kelvin;
            if (curve.points[0].trials == 0) {
                assume_trials(curve);
            }
            curves.push_back(std::move(curve));
        }
        return curves;
    }

private:
    double kelvin(std::size_t row, std::size_t column) const {
        const double kelvin =
            columns_.temperature
                ? conditions_.temperature_unit.to_si(table_.number(row, *columns_.temperature))
                : kelvin_in(table_.name(column)).value_or(conditions_.curve.kelvin);
        if (kelvin < 1 || kelvin > 1000) {
            throw InputError("{}: the temperature {:g} K is not from 1 to 1000 K",
                             table_.where(row, columns_.temperature.value_or(column)), kelvin);
        }
        return kelvin;
    }

    CurvePoint point(std::size_t row, std::size_t column) const {
        const double trials =
            columns_.trials ? trials_at(table_, row, *columns_.trials) : conditions_.trials;
        const bool percent = conditions_.percent || names_a_percentage(table_.name(column));
        const double whole = columns_.outcomes_are_counts ? std::max(trials, 1.0)
                             : percent                    ? 100
                                                          : 1;
        return {drive_at(table_, row, columns_.drive, conditions_.drive_unit),
                probability_at(table_, row, column, whole, columns_.outcomes_are_counts), trials};
    }

    const TableFile& table_;
    CurveColumns columns_;
    CurveConditions conditions_;
};

}  // namespace

std::vector<MeasuredCurve> read_curves(const TableFile& table, const FitRequest& request,
                                       std::size_t index, std::vector<std::string>& notes) {
    const CurveReader reader(table, request, index);
    for (const std::size_t column : reader.columns().unused) {
        notes.push_back(
            fmt::format("{}: the column \"{}\" is not used.", table.source(), table.name(column)));
    }
    std::vector<MeasuredCurve> curves = reader.curves();
    if (curves.empty()) {
        throw InputError("{}: every probability is missing", table.source());
    }
    return curves;
}

}  // namespace coinsim
