// The logistic curve that fits a switching curve best, by binomial likelihood.
#pragma once

#include <optional>
#include <span>

#include <coinsim/devices/fit/curve.hpp>
#include <coinsim/devices/fit/estimate.hpp>

namespace coinsim {

/// logit p = intercept + slope × x, where x is the drive or its logarithm.
struct LogisticFit {
    bool logarithmic = false;
    double intercept = 0;
    double slope = 0;
    LackOfFit lack_of_fit;

    double probability(double drive) const;
};

/// The points are in rising order of drive.
LogisticFit fit_logistic(std::span<const CurvePoint> points, bool logarithmic);

/// The signed root of the point's deviance from a model's probability: about standard normal.
double deviance_residual(const CurvePoint& point, double probability);

}  // namespace coinsim
