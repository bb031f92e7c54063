// Splits a column's heading, such as "Pulse width (ns)" or "time_us", into quantity and unit.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace coinsim::table {

struct Heading {
    std::string quantity;  ///< In lower case, without blanks and underscores: "pulsewidth".
    std::string unit;      ///< As written, or empty.
};

/// The unit stands in brackets, or is a known one after the last blank, slash or underscore.
Heading parse_heading(std::string_view name);

/// A value in some unit, times `scale`, plus `offset`, is in `base`.
struct Unit {
    std::string_view base;  ///< "V", "A", "s", "K", "ohm", "J", "Hz", or "" for a pure number.
    double scale = 1;
    double offset = 0;

    double to_si(double value) const { return value * scale + offset; }
};

/// Knows SI prefixes, percent and degrees Celsius.
std::optional<Unit> parse_unit(std::string_view symbol);

}  // namespace coinsim::table
