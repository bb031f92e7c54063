#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/lanes/density_table.hpp>

namespace coinsim::mcmc {
namespace {

/// A chord lies below a concave curve. Elsewhere it rises above it by about an eighth of the
/// second difference; half as much again allows for the curvature changing between knots.
double chord_overshoot(const std::vector<double>& values) {
    double convexity = 0;
    for (std::size_t i = 2; i < values.size(); ++i) {
        convexity = std::max(convexity, values[i] - 2 * values[i - 1] + values[i - 2]);
    }
    return 1.5 * convexity / 8;
}

}  // namespace

TableGrids TableGrids::for_points(std::size_t points) {
    const int extra = std::min(static_cast<int>(ceil_log2(ceil_div(points, 4096))), 8);
    return {10 + extra, 3 + extra / 2, 16 + extra / 2};
}

DensityTable::DensityTable(const Likelihood& likelihood, TableGrids grids)
    : likelihood_(likelihood), grids_(grids) {
    std::vector<double> values;
    for (int knot = 0; knot <= (32 << grids.knot_bits) + 1; ++knot) {
        values.push_back(likelihood.log_density(std::ldexp(knot, -grids.knot_bits) - 16));
    }
    const double overshoot = chord_overshoot(values);
    for (const double value : values) {
        const double knot = std::floor(std::ldexp(value - overshoot, grids.value_bits));
        const double rise = knots_.empty() ? 0 : knot - knots_.back();
        if (!(std::abs(knot) < 0x1p30 && std::ldexp(std::abs(rise), fraction_bits()) < 0x1p31)) {
            throw InputError(
                "workload.model is too steep for the fixed lane's table. Use the float lane.");
        }
        knots_.push_back(static_cast<std::int32_t>(knot));
    }
}

double DensityTable::operator()(double margin) const {
    if (margin < -reach()) {
        const double value = likelihood_.log_density(std::ldexp(margin, -grids_.margin_bits));
        return std::floor(std::ldexp(value, grids_.value_bits));
    }
    const auto place = static_cast<std::int32_t>(std::min<double>(margin, reach())) + reach();
    const std::int32_t* knot = &knots_[place >> fraction_bits()];
    const std::int32_t fraction = place & ((1 << fraction_bits()) - 1);
    return knot[0] + ((knot[1] - knot[0]) * fraction >> fraction_bits());
}

}  // namespace coinsim::mcmc
