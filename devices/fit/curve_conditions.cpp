#include <coinsim/core/error.hpp>
#include <coinsim/devices/fit/curve_conditions.hpp>

namespace coinsim {
namespace {

template <class Value>
std::optional<double> given_for_file(const std::vector<Value>& values, std::size_t index) {
    return values.empty() ? std::nullopt
                          : std::optional<double>(values[std::min(index, values.size() - 1)]);
}

void find_drive_unit(const TableFile& table, std::size_t column, const FitRequest& request,
                     CurveConditions& conditions) {
    const std::string heading = table.name(column);
    const std::string own = table::parse_heading(heading).unit;
    const std::string symbol =
        !own.empty() ? own : request.drive_unit.value_or(names_a_current(heading) ? "A" : "V");
    const auto unit = table::parse_unit(symbol);
    if (!unit || (unit->base != "V" && unit->base != "A")) {
        throw InputError(
            "{}: the drive's unit is \"{}\". It must be of voltage or current, such as "
            "V, mV or uA.",
            table.source(), table::excerpt(symbol));
    }
    if (const auto given = table::parse_unit(request.drive_unit.value_or(symbol));
        !given || given->base != unit->base || given->scale != unit->scale) {
        throw InputError("{}: --drive-unit is {}, but the heading is \"{}\". Leave the option out.",
                         table.source(), *request.drive_unit, heading);
    }
    conditions.drive_unit = *unit;
    conditions.curve.is_current = unit->base == "A";
    conditions.curve.unit_from = !own.empty()         ? Provenance{true, "the heading"}
                                 : request.drive_unit ? Provenance{true, "--drive-unit"}
                                                      : Provenance::assumed("give --drive-unit");
}

table::Unit temperature_unit(const TableFile& table, std::size_t column) {
    const std::string symbol = table::parse_heading(table.name(column)).unit;
    const auto unit = table::parse_unit(symbol.empty() ? "K" : symbol);
    // Without a unit, 25 could as well be a warm room as a cryostat.
    if (!unit || unit->base != "K" || (symbol.empty() && table.number(0, column) < 200)) {
        throw InputError(
            "{}: the unit of the temperature {} is unclear. Put (K) or (°C) in the heading.",
            table.where(0, column), table.text(0, column));
    }
    return *unit;
}

/// For a table that has no column of temperatures.
std::pair<double, Provenance> file_temperature(const TableFile& table,
                                               std::optional<double> given) {
    if (given) {
        return {*given, {true, "--temperature-k"}};
    }
    for (const std::string& line : table.title()) {
        if (const auto kelvin = kelvin_in(line)) {
            return {*kelvin, {true, "the title"}};
        }
    }
    if (const auto kelvin = kelvin_in(std::filesystem::path(table.source()).stem().string())) {
        return {*kelvin, {true, "the file's name"}};
    }
    return {300, Provenance::assumed("give --temperature-k")};
}

}  // namespace

CurveConditions curve_conditions(const TableFile& table, const CurveColumns& columns,
                                 const FitRequest& request, std::size_t index) {
    const auto refuse_if = [&](bool clash, const char* option) {
        if (clash) {
            throw InputError("{}: the table gives what {} would. Leave the option out.",
                             table.source(), option);
        }
    };
    const std::optional<double> kelvin = given_for_file(request.temperature_k, index);
    const std::optional<double> trials = given_for_file(request.trials, index);
    const bool has_kelvins = columns.temperature || kelvin_in(table.name(columns.outcomes[0]));
    refuse_if(kelvin && has_kelvins, "--temperature-k");
    refuse_if(trials && columns.trials, "--trials");
    refuse_if(request.percent && columns.outcomes_are_counts, "--percent");

    const auto gives_percent = [](const std::string& line) {
        const std::string text = table::folded(line);
        return text.find("probabilityin%") != std::string::npos ||
               text.find("probabilityinpercent") != std::string::npos ||
               text.find("probability(%)") != std::string::npos;
    };
    CurveConditions conditions{
        .trials = trials.value_or(0),
        .percent = request.percent || std::ranges::any_of(table.title(), gives_percent)};
    MeasuredCurve& curve = conditions.curve;
    curve.file = table.source();
    curve.trials_from = {true, trials ? "--trials" : "the table"};
    find_drive_unit(table, columns.drive, request, conditions);
    if (columns.temperature) {
        conditions.temperature_unit = temperature_unit(table, *columns.temperature);
    }
    std::tie(curve.kelvin, curve.kelvin_from) = has_kelvins
                                                    ? std::pair(0.0, Provenance{true, "the table"})
                                                    : file_temperature(table, kelvin);
    return conditions;
}

}  // namespace coinsim
