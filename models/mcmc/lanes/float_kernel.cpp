#include <array>
#include <limits>

#include <coinsim/models/mcmc/lanes/float_kernel.hpp>
#include <coinsim/models/mcmc/likelihood.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/mcmc/lanes/float_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
#include <coinsim/models/mcmc/lanes/float_rounding-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::mcmc::HWY_NAMESPACE {

void double_margins(const double* tiles, std::span<const double> theta, std::span<double> margins) {
    const Reals tag;
    const std::size_t stride = theta.size() * tile_points;
    for (std::size_t first = 0; first < margins.size(); first += 4 * tile_points) {
        for (std::size_t n = 0; n < tile_points; n += hn::Lanes(tag)) {
            std::array<Real, 4> sums{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
            const double* column = tiles + first * theta.size() + n;
            for (const double weight : theta) {
                for (std::size_t tile = 0; tile < 4; ++tile) {
                    sums[tile] = hn::MulAdd(hn::LoadU(tag, column + tile * stride),
                                            hn::Set(tag, weight), sums[tile]);
                }
                column += tile_points;
            }
            for (std::size_t tile = 0; tile < 4; ++tile) {
                hn::StoreU(sums[tile], tag, &margins[first + tile * tile_points + n]);
            }
        }
    }
}

/// Adds neighbours, level by level. The stack holds the finished subtrees, largest first.
template <bool wide>
HWY_INLINE Real adder_tree(const Rounder& round, const double* column,
                           std::span<const double> theta) {
    const Reals tag;
    std::array<Real, 16> stack;
    std::size_t depth = 0;
    for (std::size_t j = 0; j < theta.size(); ++j) {
        Real sum =
            round.product<wide>(hn::LoadU(tag, column + j * tile_points), hn::Set(tag, theta[j]));
        for (std::size_t place = j; (place & 1) != 0; place >>= 1) {
            sum = round.sum<wide>(stack[--depth], sum);
        }
        stack[depth++] = sum;
    }
    Real sum = stack[--depth];
    while (depth > 0) {
        sum = round.sum<wide>(stack[--depth], sum);
    }
    return sum;
}

void float_margins(const double* tiles, const FloatPass& pass, std::span<double> margins) {
    const Reals tag;
    const Rounder round(pass.format);
    const std::size_t columns = pass.theta.size() + 1;
    const bool wide = pass.format.mantissa_bits > widest_safe_mantissa;
    for (std::size_t n = 0; n < margins.size(); n += hn::Lanes(tag)) {
        const double* column = tiles + (n - n % tile_points) * columns + n % tile_points;
        Real estimate = wide ? adder_tree<true>(round, column, pass.theta)
                             : adder_tree<false>(round, column, pass.theta);
        estimate = pass.even ? hn::Neg(hn::Abs(estimate)) : estimate;
        const Real norm = hn::LoadU(tag, column + pass.theta.size() * tile_points);
        const Real scaled = round.away(hn::Mul(norm, hn::Set(tag, pass.error_per_norm)));
        const Real error = round.away(hn::Add(scaled, hn::Set(tag, pass.error_floor)));
        hn::StoreU(round.down(hn::Sub(estimate, error)), tag, &margins[n]);
    }
}

HWY_INLINE Real onto_grid(Real value) {
    const Reals tag;
    return hn::Mul(hn::Floor(hn::Mul(value, hn::Set(tag, 1 / float_grid))),
                   hn::Set(tag, float_grid));
}

void lower_log_densities(FloatFormat format, double scale, double offset,
                         std::span<double> values) {
    const Reals tag;
    const Rounder round(format);
    for (std::size_t n = 0; n < values.size(); n += hn::Lanes(tag)) {
        const Real estimate = round.nearest(hn::LoadU(tag, &values[n]));
        const Real lowered = hn::MulSub(estimate, hn::Set(tag, scale), hn::Set(tag, offset));
        hn::StoreU(onto_grid(round.down(lowered)), tag, &values[n]);
    }
}

void lower_densities(FloatFormat format, double epsilon, std::span<double> values) {
    const Reals tag;
    const Rounder round(format);
    const Real log_of_zero = hn::Set(tag, -std::numeric_limits<double>::infinity());
    for (std::size_t n = 0; n < values.size(); n += hn::Lanes(tag)) {
        const Real log_density = hn::Max(hn::LoadU(tag, &values[n]), hn::Set(tag, -700));
        const Real density = round.nearest(hn::Exp(tag, log_density));
        const Real bound = round.down(hn::Sub(density, hn::Set(tag, epsilon)));
        const auto positive = hn::Gt(bound, hn::Zero(tag));
        const Real log = hn::Log(tag, hn::IfThenElse(positive, bound, hn::Set(tag, 1)));
        hn::StoreU(hn::IfThenElse(positive, onto_grid(round.down(log)), log_of_zero), tag,
                   &values[n]);
    }
}

}  // namespace coinsim::mcmc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim::mcmc {

HWY_EXPORT(double_margins);
HWY_EXPORT(float_margins);
HWY_EXPORT(lower_log_densities);
HWY_EXPORT(lower_densities);

void double_margins(const double* tiles, std::span<const double> theta, std::span<double> margins) {
    HWY_DYNAMIC_DISPATCH(double_margins)(tiles, theta, margins);
}

void float_margins(const double* tiles, const FloatPass& pass, std::span<double> margins) {
    HWY_DYNAMIC_DISPATCH(float_margins)(tiles, pass, margins);
}

void lower_log_densities(FloatFormat format, double scale, double offset,
                         std::span<double> values) {
    HWY_DYNAMIC_DISPATCH(lower_log_densities)(format, scale, offset, values);
}

void lower_densities(FloatFormat format, double epsilon, std::span<double> values) {
    HWY_DYNAMIC_DISPATCH(lower_densities)(format, epsilon, values);
}

}  // namespace coinsim::mcmc
#endif
