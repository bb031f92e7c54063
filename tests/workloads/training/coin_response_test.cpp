#include <gtest/gtest.h>

#include <coinsim/workloads/network/training/coin_response.hpp>

#include "support/settings.hpp"

namespace coinsim {
namespace {

CoinResponse response_of(std::string_view device) {
    return measure_response(test::configured<Device>(device), 1e-9, RandomStream(1));
}

float mean_at(const CoinResponse& response, float weight) {
    return response.mean[static_cast<std::size_t>((weight + 1) / 2 * (response.mean.size() - 1))];
}

// A mean rests on 2^17 flips, so 0.006 is four standard errors.
TEST(CoinResponse, FollowsRoundingAndLimits) {
    const CoinResponse response = response_of(R"({"bias_bits": 2, "min_probability": 0.1})");
    EXPECT_NEAR(mean_at(response, 0.3F), 0.25, 0.006);
    EXPECT_NEAR(mean_at(response, -0.4F), -0.5, 0.006);
    EXPECT_NEAR(mean_at(response, -1), -0.9, 0.006);
    EXPECT_NEAR(mean_at(response, -0.05F), 0.1, 0.006);  // It rounds to 0, which has no sign.
    EXPECT_EQ(response.rounded(-0.95F), -1);
    EXPECT_NEAR(response.fresh_share, 1, 0.02);
}

TEST(CoinResponse, CorrelationLowersTheFreshShare) {
    // The mean of n flips has (1 + ρ) / (1 − ρ) − 2ρ / (n (1 − ρ)²) times the variance.
    EXPECT_NEAR(response_of(R"({"noise": {"autocorrelation": {"rho": 0.5}}})").fresh_share,
                1 / (3 - 4.0 / 32), 0.01);
}

TEST(CoinResponse, VariationLowersTheFreshShare) {
    // To first order 1 + 31 σ² E[v²] / E[v], where v = p (1 − p) and the ratio is 1/5.
    EXPECT_NEAR(response_of(R"({"noise": {"variation": {"sigma": 0.3}}})").fresh_share,
                1 / (1 + 31 * 0.09 / 5), 0.02);
}

}  // namespace
}  // namespace coinsim
