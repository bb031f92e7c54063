#include <cmath>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/mcmc/diagnostics/posterior_error.hpp>

namespace coinsim::mcmc {
namespace {

/// x ← φx + u, with u uniform on (−½, ½). Chain c is x × (1 + c × widen) + c × shift, in whole
/// steps of `grid` if that is set.
struct Autoregression {
    std::size_t chains = 4;
    std::size_t length = 1000;
    double phi = 0;
    double shift = 0;
    double grid = 0;
    double widen = 0;

    Draws draws(unsigned seed = 1) const {
        std::minstd_rand engine(seed);
        Draws draws{chains};
        for (std::size_t c = 0; c < chains; ++c) {
            double x = 0;
            for (std::size_t i = 0; i < length; ++i) {
                x = phi * x + (engine() / 2147483647.0 - 0.5);
                const double value = x * (1 + widen * c) + shift * c;
                draws.values.push_back(grid > 0 ? std::floor(value / grid) : value);
            }
        }
        return draws;
    }
};

/// From ArviZ 0.23.4: ess(method="bulk"), rhat, and mcse of the mean. The last figure is the
/// formula of its mcse(method="sd"), on its ess(method="mean").
TEST(Diagnostics, MatchArviz) {
    const std::vector<std::pair<Autoregression, Mixing>> cases{
        {{4, 1000, 0.7}, {731.8380356, 1.008941859, 0.01461201814, 0.006862444316}},
        {{4, 1001, -0.3}, {8196.289224, 1.000427155, 0.00347290794, 0.002662133135}},
        {{2, 2000, 0.995}, {8.025892737, 1.211931532, 1.004948608, 0.4061812167}},
        {{3, 400, 0.5, 0, 0.5}, {414.8972818, 1.001490831, 0.03705885341, 0.01691381687}},
        {{4, 500, 0.2, 0.3}, {7.156980263, 1.545261639, 0.1696282994, 0.05071204396}},
        {{4, 500, 0, 0, 0, 1}, {2161.519338, 1.225451835, 0.01748429268, 0.1571139489}},
        {{2, 9, 0.3}, {19.26591972, 1.208951817, 0.07775700355, 0.04158193573}}};
    for (const auto& [process, expected] : cases) {
        const Mixing mixing = summarise(process.draws())[0].mixing.value();
        for (const auto figure : {&Mixing::ess, &Mixing::r_hat, &Mixing::mcse, &Mixing::mcse_sd}) {
            EXPECT_NEAR(mixing.*figure / expected.*figure, 1, 1e-8) << "φ = " << process.phi;
        }
    }
}

TEST(Diagnostics, AnAntitheticChainBeatsIndependentDraws) {
    std::vector<float> noise(40000);
    RandomStream(1).gaussians(0, 0, noise);
    Draws draws{.values = {noise.begin(), noise.end()}};
    std::partial_sum(draws.values.begin(), draws.values.end(), draws.values.begin(),
                     [](double last, double next) { return next - 0.3 * last; });
    const Summary summary = summarise(draws);
    EXPECT_NEAR(least_ess(summary).value() / 40000, 1.3 / 0.7, 0.12);
    EXPECT_NEAR(largest_r_hat(summary).value(), 1, 0.001);
}

TEST(Diagnostics, ConstantOrStuckChainsHaveNoEffectiveSize) {
    Draws draws = Autoregression{2, 50}.draws();
    std::fill_n(draws.values.begin(), 50, 0.25);
    EXPECT_FALSE(least_ess(summarise(draws)));
    std::fill_n(draws.values.begin(), 100, 0.25);
    EXPECT_FALSE(least_ess(summarise(draws)));
    EXPECT_FALSE(has_converged(summarise(draws)));
}

TEST(PosteriorError, AShortRunCannotClaimASmallError) {
    const Summary reference = summarise(Autoregression{4, 5000, 0.5}.draws(2));
    const PosteriorError brief =
        posterior_error(summarise(Autoregression{2, 20, 0.5}.draws()), reference);
    EXPECT_GT(brief.mean.bounds.value().high, 0.5);
    const PosteriorError full =
        posterior_error(summarise(Autoregression{4, 5000, 0.5}.draws()), reference);
    EXPECT_LT(full.mean.bounds.value().high, 0.07);
    EXPECT_EQ(full.mean.bounds.value().low, 0);
}

TEST(PosteriorError, BoundsEncloseAKnownError) {
    Draws draws = Autoregression{4, 5000}.draws();
    for (double& value : draws.values) {
        value = 1.1 * value + 0.2 / std::sqrt(12);
    }
    const PosteriorError error =
        posterior_error(summarise(draws), summarise(Autoregression{4, 5000}.draws(2)));
    for (const auto& [bounded, truth] : {std::pair{error.mean, 0.2}, {error.sd, 0.1}}) {
        EXPECT_TRUE(bounded.bounds.value().low < truth && bounded.bounds.value().high > truth);
        EXPECT_GT(bounded.bounds.value().low, 0.7 * truth);
    }
}

}  // namespace
}  // namespace coinsim::mcmc
