#include <cmath>
#include <numeric>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/core/parallel.hpp>
#include <coinsim/models/mcmc/lanes/density_table.hpp>
#include <coinsim/models/mcmc/lanes/float_kernel.hpp>
#include <coinsim/models/mcmc/lanes/lane.hpp>

#include "models/mcmc/posteriors.hpp"
#include "support/settings.hpp"
#include "support/simd.hpp"

namespace coinsim::mcmc {
namespace {

std::vector<double> all_bounds(const Posterior& posterior, const Lane& lane,
                               std::span<const double> z) {
    std::vector<std::uint32_t> points(posterior.points());
    std::iota(points.begin(), points.end(), 0);
    std::vector<double> bounds(points.size());
    lane.bounds(z, points, bounds);
    return bounds;
}

/// The least of ℓₙ − bₙ, and their mean.
std::pair<double, double> gaps(const Posterior& posterior, const LaneFormat& format,
                               std::span<const double> z) {
    std::vector<double> gap = all_bounds(posterior, *make_lane(posterior, format), z);
    for (std::size_t n = 0; n < gap.size(); ++n) {
        gap[n] = posterior.log_likelihood(n, z) - gap[n];
    }
    return {std::ranges::min(gap), std::reduce(gap.begin(), gap.end()) / gap.size()};
}

RC_GTEST_PROP(Lane, BoundsHoldAtAnyWidthAndFarFromTheMode, ()) {
    const auto model = *rc::gen::element<std::string>("logistic", "linear", "student_t");
    const auto parameters = *rc::gen::inRange<std::size_t>(1, 20);
    const Posterior posterior =
        random_posterior(203, parameters, *rc::gen::element(0.0, 3.0, 1e3), model);
    const auto z = normals(parameters, *rc::gen::element(0.0, 1e-3, 1.0, 30.0, 1e7),
                           *rc::gen::arbitrary<std::uint32_t>());
    const int word = *rc::gen::resize(100, rc::gen::inRange(2, most_fixed_bits + 1));
    const int mantissa = *rc::gen::resize(100, rc::gen::inRange(3, most_float_bits + 1));
    RC_ASSERT(gaps(posterior, {Arithmetic::fixed_point, word}, z).first >= 0);
    RC_ASSERT(gaps(posterior, {Arithmetic::floating_point, mantissa}, z).first >= 0);
}

TEST(Lane, BoundsHoldNearUnderflow) {
    for (const double scale : {1e-19, 1e-37, 1e-39, 1e-300}) {
        Posterior posterior = random_posterior(64, 5);
        posterior.features = normals(posterior.features.size(), scale, 3);
        for (const double reach : {1e-39, 1e-19, 1.0, 1e7}) {
            for (const LaneFormat& format : {LaneFormat{Arithmetic::floating_point, 4},
                                             {Arithmetic::floating_point, 51},
                                             {Arithmetic::fixed_point, 10}}) {
                EXPECT_GE(gaps(posterior, format, normals(5, reach, 4)).first, 0);
            }
        }
    }
}

TEST(Lane, TheAbsoluteBoundHoldsInTheCornersOfItsBox) {
    const Posterior posterior = random_posterior(500, 3, 5);
    for (const int bits : {3, 8, 16, 40}) {
        for (const double sign : {-1, 1}) {
            const std::vector corner{sign * absolute_bound_reach, absolute_bound_reach, -10.0};
            const LaneFormat format{Arithmetic::floating_point, bits, ErrorBound::absolute};
            EXPECT_GE(gaps(posterior, format, corner).first, 0);
        }
    }
}

TEST(Lane, TwoMoreBitsQuarterTheGap) {
    const Posterior posterior = random_posterior(1000, 6, 2);
    const std::vector<double> z = normals(6, 1, 5);
    for (const auto& [arithmetic, bits] :
         {std::pair{Arithmetic::fixed_point, 5}, {Arithmetic::floating_point, 10}}) {
        EXPECT_NEAR(gaps(posterior, {arithmetic, bits}, z).second /
                        gaps(posterior, {arithmetic, bits + 2}, z).second,
                    4, 0.6);
    }
}

void expect_sum_of_bounds(const Posterior& posterior, const LaneFormat& format, double reach) {
    const std::unique_ptr<Lane> lane = make_lane(posterior, format);
    const std::vector<double> z = normals(posterior.parameters(), reach, 6);
    const std::vector<double> bounds = all_bounds(posterior, *lane, z);
    const double sum = std::reduce(bounds.begin(), bounds.end());
    const double tolerance = format.arithmetic == Arithmetic::double_precision ? 1e-13 * -sum : 0;
    EXPECT_NEAR(lane->sum(z).finite, sum, tolerance) << format.bits << " bits, reach " << reach;
}

TEST(Lane, APassSumsTheVeryBoundsThatSinglePointsGet) {
    test::on_every_simd_target([] {
        for (const char* model : {"logistic", "student_t"}) {
            const Posterior posterior = random_posterior(1109, 5, 60, model);
            for (const double reach : {1.0, 200.0}) {
                for (const int bits : {3, 10, 16}) {
                    expect_sum_of_bounds(posterior, {Arithmetic::fixed_point, bits}, reach);
                    expect_sum_of_bounds(posterior, {Arithmetic::floating_point, 2 * bits}, reach);
                }
                expect_sum_of_bounds(posterior, {Arithmetic::fixed_point, 8, ErrorBound::none},
                                     reach);
                expect_sum_of_bounds(posterior, {}, reach);
            }
        }
    });
}

TEST(Lane, ALargePassDoesNotDependOnTheThreads) {
    const Posterior posterior = random_posterior(70001, 2, 100);
    expect_sum_of_bounds(posterior, {Arithmetic::fixed_point, 12}, 1);
    const std::unique_ptr<Lane> lane = make_double_lane(posterior);
    double alone = 0;
    with_threads(1, [&] { alone = lane->sum(std::array{0.5, 2.0}).finite; });
    EXPECT_EQ(lane->sum(std::array{0.5, 2.0}).finite, alone);
}

TEST(DensityTable, LiesBelowTheCurveAtEveryMarginAndNearIt) {
    for (const char* model : {"logistic", "linear", "student_t"}) {
        const std::shared_ptr<const Likelihood> likelihood = likelihood_named(model);
        const DensityTable table(*likelihood, {});
        for (int margin = -20 * 1024; margin <= 0; ++margin) {
            const double gap = likelihood->log_density(margin / 1024.0) - table(margin) / 65536;
            ASSERT_TRUE(gap >= 0 && gap < 0.003) << model << " at " << margin << ": " << gap;
        }
    }
}

/// The margins of rows of five values, with no error bound.
std::vector<double> kernel_margins(FloatFormat format, const std::vector<double>& rows,
                                   const std::vector<double>& theta) {
    std::vector<double> tiles(rows.size() / 5 * 6);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        tiles[tile_index(i / 5, i % 5, 6)] = rows[i];
    }
    std::vector<double> margins(rows.size() / 5);
    float_margins(tiles.data(), {format, theta}, margins);
    return margins;
}

/// `round` takes a result of type `Wide` to the format.
template <class Wide, class Round>
void expect_bit_true(int bits, Round round) {
    const FloatFormat format{bits};
    std::vector<double> rows = normals(5 * 512, 1, 7);
    std::vector<double> theta = normals(5, 1, 8);
    for (std::vector<double>* values : {&rows, &theta}) {
        for (double& value : *values) {
            ASSERT_EQ(format.nearest(value), static_cast<double>(round(static_cast<Wide>(value))));
            value = format.nearest(value);
        }
    }
    const std::vector<double> margins = kernel_margins(format, rows, theta);
    for (std::size_t n = 0; n < margins.size(); ++n) {
        const auto p = [&](int j) { return round(Wide(rows[5 * n + j]) * Wide(theta[j])); };
        const Wide tree = round(round(round(p(0) + p(1)) + round(p(2) + p(3))) + p(4));
        ASSERT_EQ(margins[n], static_cast<double>(tree)) << bits << " bits";
    }
}

TEST(FloatLane, MatchesTheProcessorsOwnSinglePrecision) {
    test::on_every_simd_target([] { expect_bit_true<float>(23, [](float v) { return v; }); });
}

#ifdef __SIZEOF_FLOAT128__
/// Adding and removing a large number leaves the rounding to quadruple-precision arithmetic.
TEST(FloatLane, MatchesQuadruplePrecisionAtEveryWidth) {
    test::on_every_simd_target([] {
        for (int bits = 2; bits <= most_float_bits; ++bits) {
            expect_bit_true<__float128>(bits, [bits](__float128 value) {
                const int exponent = value == 0 ? 0 : std::ilogb(static_cast<double>(value));
                const __float128 large = std::ldexp(1.5, exponent + 112 - bits);
                return value + large - large;
            });
        }
    });
}
#endif

TEST(FloatLane, RefusesAWidthWithNoBoundAndDataThatCouldOverflow) {
    Posterior posterior = random_posterior(16, 20);
    EXPECT_THAT(test::refusal([&] { make_float_lane(posterior, 2, ErrorBound::margin); }),
                testing::HasSubstr("Use at least 3"));
    posterior.features[0] = 1e30;
    EXPECT_THAT(test::refusal([&] { make_float_lane(posterior, 12, ErrorBound::margin); }),
                testing::HasSubstr("overflow"));
}

}  // namespace
}  // namespace coinsim::mcmc
