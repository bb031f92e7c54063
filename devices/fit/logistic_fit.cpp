#include <algorithm>
#include <cmath>

#include <coinsim/devices/fit/logistic_fit.hpp>

namespace coinsim {
namespace {

double logistic_deviance(std::span<const CurvePoint> points, const LogisticFit& fit) {
    double sum = 0;
    for (const CurvePoint& point : points) {
        sum += std::pow(deviance_residual(point, fit.probability(point.drive)), 2);
    }
    return sum;
}

/// The change in intercept and slope that one step of Newton's method makes.
std::pair<double, double> newton_step(std::span<const CurvePoint> points, const LogisticFit& fit) {
    const auto abscissa = [&](double drive) { return fit.logarithmic ? std::log(drive) : drive; };
    const double centre = abscissa(points[points.size() / 2].drive);
    double score = 0;
    double score_x = 0;
    double weights = 0;
    double weights_x = 0;
    double weights_xx = 0;
    for (const CurvePoint& point : points) {
        const double x = abscissa(point.drive) - centre;
        const double p = fit.probability(point.drive);
        const double weight = point.trials * p * (1 - p);
        score += point.trials * (point.probability - p);
        score_x += point.trials * (point.probability - p) * x;
        weights += weight;
        weights_x += weight * x;
        weights_xx += weight * x * x;
    }
    const double slope =
        (score_x * weights - score * weights_x) / (weights * weights_xx - weights_x * weights_x);
    return {(score - slope * weights_x) / weights - slope * centre, slope};
}

}  // namespace

double LogisticFit::probability(double drive) const {
    return 1 / (1 + std::exp(-intercept - slope * (logarithmic ? std::log(drive) : drive)));
}

LogisticFit fit_logistic(std::span<const CurvePoint> points, bool logarithmic) {
    LogisticFit fit{.logarithmic = logarithmic};
    fit.lack_of_fit = {logistic_deviance(points, fit), static_cast<double>(points.size()) - 2};
    double length = 1;
    for (int round = 0; round < 100 && length > 1e-3; ++round) {
        const auto [intercept, slope] = newton_step(points, fit);
        LogisticFit next = fit;
        next.intercept += length * intercept;
        next.slope += length * slope;
        next.lack_of_fit.deviance = logistic_deviance(points, next);
        if (next.lack_of_fit.deviance < fit.lack_of_fit.deviance) {
            fit = next;
        } else {
            length /= 2;
        }
    }
    return fit;
}

double deviance_residual(const CurvePoint& point, double probability) {
    const auto term = [](double seen, double expected) {
        return seen > 0 ? seen * std::log(seen / std::max(expected, 1e-300)) : 0;
    };
    const double deviance =
        2 * point.trials *
        (term(point.probability, probability) + term(1 - point.probability, 1 - probability));
    return std::copysign(std::sqrt(std::max(deviance, 0.0)), point.probability - probability);
}

}  // namespace coinsim
