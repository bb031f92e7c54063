// Fits switching curves: the likeliest table that never falls, and two logistic curves to compare.
#pragma once

#include <span>
#include <vector>

#include <coinsim/devices/fit/curve.hpp>
#include <coinsim/devices/fit/estimate.hpp>
#include <coinsim/devices/fit/logistic_fit.hpp>

namespace coinsim {

struct CurveFit {
    MeasuredCurve measured;  ///< With one point for each drive, in rising order.
    std::vector<double> table;
    LackOfFit table_lack_of_fit;
    Estimate half_point;    ///< The drive at p = ½.
    double half_slope = 0;  ///< dp/d(drive) there.
    LogisticFit logistic;
    std::optional<LogisticFit> log_logistic;  ///< In ln(drive), if every drive is positive.
};

/// Curves of one temperature are pooled, and the result is in rising order of temperature. Throws
/// InputError if they mix volts and amperes, or one does not cross ½.
std::vector<CurveFit> fit_curves(std::span<const MeasuredCurve> curves);

/// How the probability of a cell that is set to ½ changes with temperature at a fixed drive, from a
/// line through the half points of two or more curves.
Estimate temperature_sensitivity(std::span<const CurveFit> curves);

}  // namespace coinsim
