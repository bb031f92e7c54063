#include <charconv>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/resolve.hpp>
#include <coinsim/sim/study/range.hpp>

namespace coinsim {
namespace {

/// How many steps lead from one end to the other. With `step`, the last may be a part of one.
double steps_across(const Range& range, const std::string& place) {
    if (range.steps && range.step) {
        throw InputError("{}: give steps or step, not both.", place);
    }
    if (range.steps) {
        return static_cast<double>(*range.steps - 1);
    }
    if (range.scale == Range::Scale::log || (!range.step && !range.is_integer)) {
        throw InputError("{}: steps is missing. Give the number of values in the range.", place);
    }
    return tidy(std::abs(range.to - range.from) / range.step.value_or(1));
}

}  // namespace

Range Range::read(const Json& given, const std::string& place, bool is_integer) {
    if (!given.is_object()) {
        throw InputError(
            "{}: expected a list such as [1, 2, 4] or a range such as "
            "{{\"from\": 0, \"to\": 1, \"steps\": 5}}, but found {:.80}.",
            place, given.dump());
    }
    Range range{.is_integer = is_integer};
    const double largest = is_integer ? 0x1p53 : 1e300;
    const auto declare = [&](Parameters& keys) {
        keys.add("from", range.from, "The first value")
            .at_least(-largest)
            .at_most(largest)
            .required();
        keys.add("to", range.to, "The last value").at_least(-largest).at_most(largest).required();
        keys.choice("scale", range.scale, {"linear", "log"}, "How the values are spaced");
        keys.add("steps", range.steps, "The number of values").at_least(2).at_most(max_rows);
        keys.add("step", range.step, "The distance between values")
            .above(0)
            .only_if([&] { return range.scale == Scale::linear; }, "the scale is linear");
    };
    resolve(declare, Settings(given, {place, {}})).require_all_used();
    if (range.scale == Scale::log && (range.from <= 0 || range.to <= 0)) {
        throw InputError("{}: a log range needs ends above 0, but they are {} and {}.", place,
                         range.from, range.to);
    }
    return range;
}

Json Range::at(double share) const {
    double value = scale == Scale::log ? std::exp(std::lerp(std::log(from), std::log(to), share))
                                       : std::lerp(from, to, share);
    if (scale == Scale::linear && std::abs(value) < 1e-13 * std::abs(to - from) && share > 0 &&
        share < 1) {
        value = 0;
    }
    return is_integer ? Json(std::llround(value)) : Json(tidy(value));
}

std::vector<Json> listed_values(const Json& given, const std::string& place, bool is_integer) {
    if (given.is_array()) {
        if (given.empty()) {
            throw InputError("{}: the list is empty. Give at least one value.", place);
        }
        return {given.begin(), given.end()};
    }
    const Range range = Range::read(given, place, is_integer);
    const double steps = steps_across(range, place);
    if (steps >= max_rows) {
        throw InputError("{}: the range has {:.3g} values, and the limit is {}. Take wider steps.",
                         place, steps + 1, max_rows);
    }
    std::vector<Json> values;
    for (int index = 0; index <= steps; ++index) {
        Json value = range.at(index == 0 ? 0 : index / steps);
        if (values.empty() || value != values.back()) {
            values.push_back(std::move(value));
        }
    }
    return values;
}

double tidy(double value) {
    const std::string digits = fmt::format("{:.12g}", value);
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

}  // namespace coinsim
