// A fitted value and how well it is known.
#pragma once

#include <algorithm>
#include <cmath>

namespace coinsim {

/// The interval is of 95%.
struct Estimate {
    static constexpr double standard_errors = 1.959964;

    double value = 0;
    double low = 0;
    double high = 0;

    static Estimate from_error(double value, double standard_error) {
        const double reach = standard_errors * standard_error;
        return {value, value - reach, value + reach};
    }

    /// From the standard error of the value's logarithm.
    static Estimate from_log_error(double value, double log_error) {
        const double factor = std::exp(std::min(standard_errors * log_error, 10.0));
        return {value, value / factor, value * factor};
    }

    /// Applies a function that never falls.
    template <class Function>
    Estimate mapped(Function function) const {
        return {function(value), function(low), function(high)};
    }

    Estimate clamped(double least, double most) const {
        return mapped([&](double bound) { return std::clamp(bound, least, most); });
    }
};

/// How far data are from a model, as a χ² statistic.
struct LackOfFit {
    double deviance = 0;
    double degrees_of_freedom = 0;
};

}  // namespace coinsim
