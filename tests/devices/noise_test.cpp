// Tolerances are about four standard errors.
#include <gtest/gtest.h>

#include "devices/flips.hpp"
#include "support/files.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;

TEST(Offset, AddsToTheProbabilityAndClips) {
    const Flips flips(with_noise(R"("offset": {"p": 0.1})"), {1, 2}, 100000, {0.3F, 0.95F});
    EXPECT_NEAR(flips.cell_means()[0], 0.4, 0.006);
    EXPECT_NEAR(flips.cell_means()[1], 1, 1e-9);
}

TEST(Variation, SpreadsTheCellsByTheLogitNormalVariance) {
    const Flips flips(with_noise(R"("variation": {"sigma": 0.8})"), {128, 64}, 200);
    const double spread = logit_normal_variance(0.8);
    EXPECT_NEAR(variance_of(flips.cell_means()), spread + (0.25 - spread) / 200, 0.05 * spread);
}

TEST(Variation, InVoltsIsScaledByTheSlopeOfTheCurve) {
    const Flips flips(R"({"type": "table", "voltage_v": [0, 1], "probability": [0, 1],
                          "noise": {"variation": {"sigma_v": 0.1}}})",
                      {128, 64}, 200);
    EXPECT_NEAR(variance_of(flips.cell_means()), 0.01 + 0.24 / 200, 0.0007);
}

TEST(Variation, OfTheSlopeSparesFairCoins) {
    const std::string device = with_noise(R"("variation": {"slope_sigma": 0.3})");
    EXPECT_EQ(configured<Device>(device).fair_coin_faults(1e-9).bias, 0);
    std::vector<double> slopes = Flips(device, {32, 32}, 4000, {0.8F}).cell_means();
    for (double& slope : slopes) {
        slope = std::log(logit_of(slope) / logit_of(0.8));
    }
    EXPECT_NEAR(std::sqrt(variance_of(slopes)), 0.3, 0.03);
}

TEST(Variation, MakesDwellTimesLogNormal) {
    const Flips flips(R"({"type": "telegraph", "dwell_time_s": 2e-9,
                          "noise": {"variation": {"dwell_sigma": 1}}})",
                      {128, 64}, 200);
    double expected = 0;  // E exp(−exp(N))
    for (int i = -600; i <= 600; ++i) {
        expected += std::exp(-std::exp(i / 100.0) - i * i / 2e4) / 250.66283;
    }
    EXPECT_NEAR(flips.correlation(1), expected, 0.012);
}

TEST(Drift, GivesShortWindowsTheVarianceOfTheBias) {
    const Flips flips(with_noise(R"("drift": {"sigma": 0.8})"), {128, 64}, 200);
    const double spread = logit_normal_variance(0.8);
    EXPECT_NEAR(variance_of(flips.cell_means()), spread + (0.25 - spread) / 200, 0.05 * spread);
}

TEST(Drift, ForgetsItselfExponentiallyWhateverTheStep) {
    for (const int steps : {32, 64}) {
        const Flips flips(
            with_noise(fmt::format(
                R"("drift": {{"sigma": 0.6, "time_constant_s": 1e-7, "steps": {}}})", steps)),
            {64, 64}, 1500);
        const double variance = 4 * logit_normal_variance(0.6);
        EXPECT_NEAR(flips.correlation(1), variance * std::exp(-0.01), 0.003);
        EXPECT_NEAR(flips.correlation(100), variance * std::exp(-1), 0.003);
    }
}

TEST(Drift, OverSeveralDecadesLosesTheSameShareInEach) {
    const Flips flips(
        with_noise(R"("drift": {"sigma": 0.6, "time_constant_s": 4e-9, "decades": 3})"), {64, 64},
        1000);
    for (const int lag : {1, 10, 100, 600}) {
        double kept = 0;
        for (const double tau : {4, 40, 400, 4000}) {
            kept += std::exp(-lag / tau) / 4;
        }
        EXPECT_NEAR(flips.correlation(lag), 4 * logit_normal_variance(0.6) * kept, 0.004) << lag;
    }
}

TEST(Drift, AgesOverAYearOfDeviceTime) {
    constexpr double year_s = 365 * 86400.0;
    const std::string ageing = fmt::format(R"("drift": {{"ageing_per_s": {})", 1 / year_s);
    const Flips daily(with_noise(ageing + "}"), {64, 64}, 366, {0.5F}, 86400);
    EXPECT_NEAR(daily.mean(0, 11), sigmoid(5 / 365.0), 0.01);
    EXPECT_NEAR(daily.mean(355, 11), sigmoid(360 / 365.0), 0.01);
    const Flips old(with_noise(fmt::format(R"({}, "age_s": {}}})", ageing, year_s)), {16, 16},
                    1000);
    EXPECT_NEAR(old.mean(), sigmoid(1), old.tolerance());
}

TEST(Drift, InAmperesMovesTheCurrent) {
    const Flips flips(R"({"type": "telegraph", "dwell_time_s": 1e-12, "current_scale_a": 1e-6,
        "noise": {"drift": {"ageing_a_per_s": -1e-9, "age_s": 400}}})",
                      {16, 16}, 1000);
    EXPECT_NEAR(flips.mean(), sigmoid(-0.8), flips.tolerance());
}

TEST(Temperature, ActsThroughAGivenSensitivity) {
    const Flips flips(with_noise(R"("temperature": {"kelvin": 305, "sensitivity_per_k": 0.04})"),
                      {16, 16}, 1000);
    EXPECT_NEAR(flips.mean(), sigmoid(0.8), flips.tolerance());
}

TEST(Temperature, ActsOnATelegraphsSlopeAndDwellTime) {
    const std::string device =
        R"({"type": "telegraph", "dwell_time_s": 1e-7, "noise": {"temperature": {"kelvin": 600}}})";
    EXPECT_NEAR(configured<Device>(device).correlation(5e-9), std::exp(-1), 1e-5);
    const Flips flips(device, {16, 16}, 1000, {0.9F}, 1e-6);
    EXPECT_NEAR(flips.mean(), 0.75, flips.tolerance());
}

TEST(Temperature, FollowsARampAndAProfileAlike) {
    const ScratchFolder folder;
    const auto file =
        folder.write("oven.csv", "T (°C);Fan;Time (ms)\r\n26,85;1;5\r\n76,85;1;6\r\n");
    for (const std::string& course : {std::string(R"("ramp_k_per_s": 5e4)"),
                                      fmt::format(R"("profile": "{}")", file.string())}) {
        const Flips flips(with_noise(R"("temperature": {)" + course + "}"), {64, 64}, 100, {0.5F},
                          1e-5);
        EXPECT_NEAR(flips.mean(75, 11), sigmoid(4 * 0.006 * 40), 0.01) << course;
    }
}

TEST(Autocorrelation, DecaysGeometricallyAndKeepsTheMean) {
    for (const double rho : {0.7, -0.3}) {
        const Flips flips(with_noise(fmt::format(R"("autocorrelation": {{"rho": {}}})", rho)),
                          {64, 64}, 400, {0.3F});
        const double inflation = (1 + rho) / (1 - rho);
        EXPECT_NEAR(flips.mean(), 0.3, flips.tolerance() * std::sqrt(inflation));
        EXPECT_NEAR(flips.correlation(1), rho, 0.004);
        EXPECT_NEAR(flips.correlation(3), std::pow(rho, 3), 0.005);
        EXPECT_NEAR(variance_of(flips.cell_means()) / (0.21 / 400), inflation, 0.09 * inflation);
    }
}

TEST(CommonMode, CorrelatesExactlyTheCellsOfItsScope) {
    const double shared = 4 * logit_normal_variance(1);
    const auto flip = [](std::string_view scope) {
        return Flips(
            with_noise(fmt::format(R"("common_mode": {{"sigma": 1, "scope": "{}"}})", scope)),
            {8, 40, 4, 20}, 4000);
    };
    const Flips row = flip("row");
    EXPECT_NEAR(row.correlation(0, 0, 21), shared, 0.01);
    EXPECT_NEAR(row.correlation(0, 1, 0), 0, 0.01);
    const Flips column = flip("column");
    EXPECT_NEAR(column.correlation(0, 5, 0), shared, 0.01);
    EXPECT_NEAR(column.correlation(0, 0, 1), 0, 0.01);
    const Flips tile = flip("tile");
    EXPECT_NEAR(tile.correlation(0, 1, 1), shared * 6 / 7 * 38 / 39, 0.01);
    EXPECT_NEAR(tile.correlation(0, 4, 0), 0, 0.01);
    EXPECT_NEAR(tile.correlation(0, 0, 20), 0, 0.01);
    EXPECT_NEAR(tile.correlation(1), 0, 0.01);
    EXPECT_NEAR(flip("array").correlation(0, 5, 21), shared, 0.015);
}

TEST(Neighbour, DecaysWithDistanceAcrossPatchesAndKeepsTheMean) {
    const Flips flips(with_noise(R"("neighbour": {"rho": 0.8})"), {200, 20}, 1500, {0.3F});
    EXPECT_NEAR(flips.mean(), 0.3, 0.006);
    EXPECT_NEAR(flips.correlation(0, 1, 0), 0.8, 0.01);
    EXPECT_NEAR(flips.correlation(0, 0, 1), 0.8, 0.012);
    EXPECT_NEAR(flips.correlation(0, 2, 5), std::pow(0.8, 7), 0.02);
    EXPECT_NEAR(flips.correlation(1), 0, 0.01);
    const Flips across(with_noise(R"("neighbour": {"rho": 0.95})"), {1, 33}, 40000);
    EXPECT_NEAR(across.correlation(0, 0, 32), std::pow(0.95, 32), 0.02);
}

TEST(Jitter, MakesAZeroWeightNonZeroOneTimeInTwenty) {
    const Flips flips(with_noise(R"("jitter": {"sigma": 0.125})"), {1, 3}, 200000, {0, 0.5F, 1});
    EXPECT_NEAR(flips.cell_means()[0], 0.0499, 0.002);
    EXPECT_NEAR(flips.cell_means()[1], 0.5, 0.0045);
    EXPECT_NEAR(flips.cell_means()[2], 0.9501, 0.002);
}

TEST(Stuck, FixesItsShareOfCellsWhateverTheOtherNoise) {
    const Flips flips(
        with_noise(R"("stuck": {"at_0": 0.1, "at_1": 0.2}, "autocorrelation": {"rho": 0.3},
        "common_mode": {"sigma": 0.1}, "jitter": {"sigma": 0.1})"),
        {100, 100}, 64);
    const std::vector<double> means = flips.cell_means();
    EXPECT_NEAR(std::ranges::count(means, 0), 1000, 120);
    EXPECT_NEAR(std::ranges::count(means, 1), 2000, 160);
}

TEST(Noise, ThatCannotActIsRefused) {
    EXPECT_THAT(device_refusal(with_noise(R"("drift": {"sigma_v": 0.1})")),
                HasSubstr("drift.sigma_v is 0.1, but no voltage"));
    EXPECT_THAT(device_refusal(R"({"type": "telegraph", "noise": {"variation": {"sigma_v": 1}}})"),
                HasSubstr("as sigma_a"));
    EXPECT_THAT(device_refusal(with_noise(R"("variation": {"dwell_sigma": 1})")),
                HasSubstr("no dwell time"));
    EXPECT_THAT(device_refusal(with_noise(R"("drift": {"sigma": 1, "age_s": 1})")),
                HasSubstr("age_s is not used"));
    EXPECT_THAT(device_refusal(with_noise(R"("drift": {})")), HasSubstr("no size"));
    EXPECT_THAT(device_refusal(with_noise(R"("stuck": {"at_0": 0.6, "at_1": 0.6})")),
                HasSubstr("at most 1"));
    EXPECT_THAT(device_refusal(with_noise(R"("temperature": {"ramp_k_per_s": 1e12})")),
                HasSubstr("leaves 1 to 1000 K"));
    EXPECT_THAT(device_refusal(R"({"type": "lfsr", "noise": {"neighbour": {"rho": 0.5}}})"),
                HasSubstr("Remove one"));
}

}  // namespace
}  // namespace coinsim::test
