// The values that one key takes in a sweep: a list, or a linear or logarithmic range.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/settings.hpp>

namespace coinsim {

/// The most rows, points times repeats, in one study.
constexpr std::size_t max_rows = 1'000'000;

struct Range {
    enum class Scale { linear, log };

    double from = 0;
    double to = 0;
    Scale scale = Scale::linear;
    std::optional<std::size_t> steps;
    std::optional<double> step;
    bool is_integer = false;

    /// `place` names the range in errors, such as "study.json: sweep of seed".
    static Range read(const Json& given, const std::string& place, bool is_integer);

    /// The value at this share of the way.
    Json at(double share) const;
};

/// A list as it is, or the distinct values of a range.
std::vector<Json> listed_values(const Json& given, const std::string& place, bool is_integer);

/// The nearest number of 12 digits, so that three steps of 0.1 are 0.3.
double tidy(double value);

}  // namespace coinsim
