#include <array>
#include <utility>

#include <coinsim/core/table/cells.hpp>
#include <coinsim/core/table/heading.hpp>

namespace coinsim::table {

namespace {

std::optional<Unit> unprefixed_unit(std::string_view symbol) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 16> bases{
        {{"v", "V"},
         {"volt", "V"},
         {"volts", "V"},
         {"a", "A"},
         {"amps", "A"},
         {"s", "s"},
         {"sec", "s"},
         {"seconds", "s"},
         {"k", "K"},
         {"kelvin", "K"},
         {"ohm", "ohm"},
         {"ohms", "ohm"},
         {"\u03A9", "ohm"},
         {"\u2126", "ohm"},
         {"j", "J"},
         {"hz", "Hz"}}};
    for (const auto& [spelling, base] : bases) {
        if (folded(symbol) == spelling) {
            return Unit{base};
        }
    }
    return std::nullopt;
}

std::optional<Unit> prefixed_unit(std::string_view symbol) {
    constexpr std::array<std::pair<std::string_view, double>, 10> prefixes{{{"f", 1e-15},
                                                                            {"p", 1e-12},
                                                                            {"n", 1e-9},
                                                                            {"u", 1e-6},
                                                                            {"\u00B5", 1e-6},
                                                                            {"\u03BC", 1e-6},
                                                                            {"m", 1e-3},
                                                                            {"k", 1e3},
                                                                            {"g", 1e9},
                                                                            {"", 1}}};
    const std::string lower = folded(symbol);
    for (const auto& [prefix, scale] : prefixes) {
        auto unit =
            lower.starts_with(prefix) ? unprefixed_unit(lower.substr(prefix.size())) : std::nullopt;
        if (unit) {
            // Headings change case freely, and no coin sees megavolts or millihertz.
            const bool mega = prefix == "m" && (unit->base == "Hz" || unit->base == "ohm");
            unit->scale = mega ? 1e6 : scale;
            return unit;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Unit> parse_unit(std::string_view symbol) {
    const std::string lower = folded(symbol);
    if (lower == "%" || lower == "percent" || lower == "pct") {
        return Unit{"", 0.01};
    }
    if (lower == "c" || lower == "\u00B0c" || lower == "degc" || lower == "celsius") {
        return Unit{"K", 1, 273.15};
    }
    if (lower == "min" || lower == "h") {
        return Unit{"s", lower == "h" ? 3600.0 : 60.0};
    }
    return prefixed_unit(symbol);
}

Heading parse_heading(std::string_view name) {
    name = trimmed(name);
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> brackets{
        {{"(", ")"}, {"[", "]"}, {"\uFF08", "\uFF09"}}};
    for (const auto& [open, close] : brackets) {
        if (const std::size_t at = name.rfind(open);
            at != std::string_view::npos && name.ends_with(close)) {
            name.remove_suffix(close.size());
            return {folded(name.substr(0, at)),
                    std::string(trimmed(name.substr(at + open.size())))};
        }
    }
    const std::size_t gap = name.find_last_of(" /_");
    if (gap != std::string_view::npos && parse_unit(name.substr(gap + 1))) {
        return {folded(name.substr(0, gap)), std::string(name.substr(gap + 1))};
    }
    if (name.ends_with('%')) {
        return {folded(name.substr(0, name.size() - 1)), "%"};
    }
    return {folded(name), ""};
}

}  // namespace coinsim::table
