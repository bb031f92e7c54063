#include <algorithm>
#include <cmath>
#include <map>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/fit/curve_fit.hpp>

namespace coinsim {
namespace {

void pool_into(CurvePoint& pool, const CurvePoint& point) {
    pool.trials += point.trials;
    pool.probability += (point.probability - pool.probability) * (point.trials / pool.trials);
}

std::vector<CurvePoint> one_point_per_drive(std::vector<CurvePoint> points) {
    std::ranges::stable_sort(points, {}, &CurvePoint::drive);
    std::vector<CurvePoint> pooled;
    for (const CurvePoint& point : points) {
        if (!pooled.empty() && pooled.back().drive == point.drive) {
            pool_into(pooled.back(), point);
        } else {
            pooled.push_back(point);
        }
    }
    return pooled;
}

/// Pools adjacent violators, which gives the binomial likelihood's maximum. A pool keeps the drive
/// of its first point.
std::vector<CurvePoint> rising_pools(std::span<const CurvePoint> points) {
    std::vector<CurvePoint> pools;
    for (const CurvePoint& point : points) {
        pools.push_back(point);
        while (pools.size() > 1 && pools.end()[-2].probability > pools.back().probability) {
            pool_into(pools.end()[-2], pools.back());
            pools.pop_back();
        }
    }
    return pools;
}

void fit_table(CurveFit& fit) {
    const std::vector<CurvePoint>& points = fit.measured.points;
    const std::vector<CurvePoint> pools = rising_pools(points);
    for (const CurvePoint& point : points) {
        fit.table.push_back(
            std::ranges::upper_bound(pools, point.drive, {}, &CurvePoint::drive)[-1].probability);
        fit.table_lack_of_fit.deviance += std::pow(deviance_residual(point, fit.table.back()), 2);
    }
    fit.table_lack_of_fit.degrees_of_freedom = static_cast<double>(points.size() - pools.size());
}

/// The slope comes from the points that span 0.4 to 0.6, since two close points give a noisy one.
void find_half_point(CurveFit& fit) {
    const std::vector<CurvePoint>& points = fit.measured.points;
    const auto first_reaching = [&](double probability) -> std::size_t {
        return std::clamp<std::size_t>(
            std::ranges::lower_bound(fit.table, probability) - fit.table.begin(), 1,
            points.size() - 1);
    };
    const std::size_t above = first_reaching(0.5);
    const double share = (0.5 - fit.table[above - 1]) / (fit.table[above] - fit.table[above - 1]);
    const std::size_t low = first_reaching(0.4) - 1;
    const std::size_t high = first_reaching(0.6);
    fit.half_slope = (fit.table[high] - fit.table[low]) / (points[high].drive - points[low].drive);
    const double variance =
        std::pow(1 - share, 2) / points[above - 1].trials + share * share / points[above].trials;
    fit.half_point =
        Estimate::from_error(std::lerp(points[above - 1].drive, points[above].drive, share),
                             std::sqrt(variance) / 2 / fit.half_slope);
}

CurveFit fit_curve(MeasuredCurve curve) {
    curve.points = one_point_per_drive(std::move(curve.points));
    CurveFit fit{std::move(curve)};
    const MeasuredCurve& measured = fit.measured;
    fit_table(fit);
    if (measured.points.size() < 3 || fit.table.front() >= 0.5 || fit.table.back() <= 0.5) {
        throw InputError(
            "{}: the curve at {:g} K has {} drives and rises from {:g} to {:g}. A coin "
            "needs at least 3 drives, on both sides of 0.5.",
            measured.file, measured.kelvin, measured.points.size(), fit.table.front(),
            fit.table.back());
    }
    find_half_point(fit);
    fit.logistic = fit_logistic(measured.points, false);
    if (measured.points[0].drive > 0) {
        fit.log_logistic = fit_logistic(measured.points, true);
    }
    return fit;
}

}  // namespace

std::vector<CurveFit> fit_curves(std::span<const MeasuredCurve> curves) {
    std::map<double, MeasuredCurve> by_kelvin;
    for (const MeasuredCurve& curve : curves) {
        if (curve.is_current != curves[0].is_current) {
            throw InputError("{} is driven in {} and {} in {}. Fit them apart.", curves[0].file,
                             curves[0].drive_unit(), curve.file, curve.drive_unit());
        }
        const auto [entry, is_new] = by_kelvin.try_emplace(curve.kelvin, curve);
        MeasuredCurve& pool = entry->second;
        if (!is_new && !(curve.kelvin_from.measured && pool.kelvin_from.measured)) {
            throw InputError(
                "{} and {} may be repeats or differ in temperature. Give "
                "--temperature-k, once or for each.",
                pool.file, curve.file);
        }
        if (!is_new) {
            pool.file += ", " + curve.file;
            pool.points.insert(pool.points.end(), curve.points.begin(), curve.points.end());
            pool.trials_from = pool.trials_from.measured ? curve.trials_from : pool.trials_from;
        }
    }
    std::vector<CurveFit> fits;
    fits.reserve(by_kelvin.size());
    for (auto& [kelvin, curve] : by_kelvin) {
        fits.push_back(fit_curve(std::move(curve)));
    }
    return fits;
}

Estimate temperature_sensitivity(std::span<const CurveFit> curves) {
    double mean_kelvin = 0;
    double slope = 0;
    for (const CurveFit& curve : curves) {
        mean_kelvin += curve.measured.kelvin / static_cast<double>(curves.size());
        slope += curve.half_slope / static_cast<double>(curves.size());
    }
    double squares = 0;
    double products = 0;
    double reach = 0;
    for (const CurveFit& curve : curves) {
        const double warmer = curve.measured.kelvin - mean_kelvin;
        squares += warmer * warmer;
        products += warmer * curve.half_point.value;
        reach = std::hypot(reach, warmer * (curve.half_point.high - curve.half_point.value));
    }
    return Estimate::from_error(-slope * products / squares,
                                slope * reach / squares / Estimate::standard_errors);
}

}  // namespace coinsim
