#include <algorithm>
#include <cctype>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/heading.hpp>
#include <coinsim/core/table/number.hpp>
#include <coinsim/devices/fit/curve_columns.hpp>

namespace coinsim {
namespace {

enum class ColumnRole { unknown, drive, probability, count, trials, temperature, time, ignored };

/// A word that ends in * may stand anywhere in the quantity. Any other is all of it.
bool is_called(std::string_view heading, std::initializer_list<std::string_view> words) {
    const std::string quantity = table::parse_heading(heading).quantity;
    return std::ranges::any_of(words, [&](std::string_view word) {
        return word.ends_with('*')
                   ? quantity.find(word.substr(0, word.size() - 1)) != std::string::npos
                   : quantity == word;
    });
}

bool has_unit_of(std::string_view heading, std::string_view base) {
    const auto unit = table::parse_unit(table::parse_heading(heading).unit);
    return unit && unit->base == base;
}

ColumnRole role_of(std::string_view heading) {
    if (is_called(heading, {"err*", "std*", "sigma*", "uncert*", "sd", "se"})) {
        return ColumnRole::ignored;
    }
    if (has_unit_of(heading, "s") || is_called(heading, {"width*", "duration*", "time"})) {
        return ColumnRole::time;
    }
    if (kelvin_in(heading)) {
        return ColumnRole::probability;
    }
    if (names_a_drive(heading)) {
        return ColumnRole::drive;
    }
    if (names_a_percentage(heading) ||
        is_called(heading, {"prob*", "psw*", "fraction*", "p", "p1"})) {
        return ColumnRole::probability;
    }
    if (is_called(heading, {"switched*", "switches*", "success*", "nsw*", "ones", "k"})) {
        return ColumnRole::count;
    }
    if (is_called(heading, {"trial*", "attempt*", "shots*", "pulses*", "repeats*", "total", "n"})) {
        return ColumnRole::trials;
    }
    return is_called(heading, {"temp*", "t"}) || has_unit_of(heading, "K") ? ColumnRole::temperature
                                                                           : ColumnRole::unknown;
}

/// Columns that no heading explains are the drive, the probability and the trials, in that order.
std::vector<ColumnRole> roles_of(const TableFile& table) {
    std::vector<ColumnRole> roles(table.columns());
    for (std::size_t column = 0; column < roles.size() && table.has_header(); ++column) {
        roles[column] = role_of(table.name(column));
    }
    const auto has = [&](ColumnRole role) { return std::ranges::count(roles, role) > 0; };
    std::vector<ColumnRole> wanted;
    if (!has(ColumnRole::drive)) {
        wanted.push_back(ColumnRole::drive);
    }
    if (!has(ColumnRole::probability) && !has(ColumnRole::count)) {
        wanted.push_back(ColumnRole::probability);
    }
    if (!table.has_header() && table.columns() == 3) {
        wanted.push_back(ColumnRole::trials);
    }
    if (!wanted.empty() && std::ranges::count(roles, ColumnRole::unknown) != std::ssize(wanted)) {
        throw InputError(
            "{}: cannot tell which of its {} columns hold the curve. Head them like "
            "\"voltage (V)\" or \"current (uA)\", \"probability\" and \"trials\".",
            table.source(), table.columns());
    }
    for (const ColumnRole role : wanted) {
        *std::ranges::find(roles, ColumnRole::unknown) = role;
    }
    return roles;
}

/// Pooling the points of several pulse widths would give a curve that no device has.
void require_one_pulse_width(const TableFile& table, std::size_t column) {
    const bool is_width = is_called(table.name(column), {"width*", "duration*", "pulse*"});
    for (std::size_t row = 1; is_width && row < table.rows(); ++row) {
        if (table.text(row, column) != table.text(0, column)) {
            throw InputError("{}: the pulse width changes to {}. Fit one width at a time.",
                             table.where(row, column), table.text(row, column));
        }
    }
}

}  // namespace

CurveColumns find_curve_columns(const TableFile& table) {
    const std::vector<ColumnRole> roles = roles_of(table);
    const bool counts = std::ranges::count(roles, ColumnRole::probability) == 0;
    const auto only = [&](ColumnRole role, const char* what) -> std::optional<std::size_t> {
        const auto first = std::ranges::find(roles, role);
        if (first == roles.end()) {
            return std::nullopt;
        }
        if (const auto second = std::find(first + 1, roles.end(), role); second != roles.end()) {
            throw InputError("{}: both \"{}\" and \"{}\" could be the {}. Keep one.",
                             table.source(), table.name(first - roles.begin()),
                             table.name(second - roles.begin()), what);
        }
        return first - roles.begin();
    };
    CurveColumns columns{.drive = only(ColumnRole::drive, "drive").value(),
                         .outcomes_are_counts = counts,
                         .trials = only(ColumnRole::trials, "number of trials"),
                         .temperature = only(ColumnRole::temperature, "temperature")};
    const ColumnRole outcome = counts ? ColumnRole::count : ColumnRole::probability;
    for (std::size_t column = 0; column < roles.size(); ++column) {
        if (roles[column] == outcome) {
            columns.outcomes.push_back(column);
            if (!kelvin_in(table.name(column))) {
                only(outcome, "probability");
            }
        } else if (roles[column] == ColumnRole::unknown || roles[column] == ColumnRole::time) {
            require_one_pulse_width(table, column);
            columns.unused.push_back(column);
        }
    }
    return columns;
}

bool names_a_drive(std::string_view heading) {
    return names_a_current(heading) || has_unit_of(heading, "V") ||
           is_called(heading, {"volt*", "amplitude*", "drive*", "bias*", "vpulse", "v"});
}

bool names_a_percentage(std::string_view heading) {
    const std::string name = table::folded(heading);
    return name.find('%') != std::string::npos || name.find("percent") != std::string::npos ||
           name.find("pct") != std::string::npos;
}

bool names_a_current(std::string_view heading) {
    return has_unit_of(heading, "A") || is_called(heading, {"current*", "i"});
}

std::optional<double> kelvin_in(std::string_view text) {
    for (std::size_t at = text.find('K'); at != std::string_view::npos;
         at = text.find('K', at + 1)) {
        const std::string_view before = table::trimmed(text.substr(0, at));
        std::string_view digits = before.substr(before.find_last_not_of("0123456789.,") + 1);
        digits.remove_prefix(std::min(digits.find_first_not_of(".,"), digits.size()));
        const double kelvin = table::parse_number(digits);
        if (kelvin > 0 && (at + 1 == text.size() || std::isalpha(text[at + 1] & 0xFF) == 0)) {
            return kelvin;
        }
    }
    return std::nullopt;
}

}  // namespace coinsim
