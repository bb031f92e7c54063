// Each noise model and mitigation, alone, against what theory predicts for the test bench.
// Tolerances are four standard errors.
#include <cmath>
#include <numbers>
#include <numeric>

#include "support/files.hpp"
#include "workloads/bitstream/bench.hpp"

namespace coinsim::test {
namespace {

/// 2^22 bits, so that a probability is known to 2.5e-4 and a correlation to 5e-4.
constexpr std::string_view square_array = R"("devices": 256, "flips": 16384, "nist_devices": 0)";
constexpr double probability_tolerance = 1e-3;
constexpr double correlation_tolerance = 2e-3;

Outcome with_noise(std::string_view noise, std::string_view workload = square_array) {
    return bench(workload, fmt::format(R"({{"noise": {{{}}}}})", noise));
}

/// Var(1 / (1 + exp(−σZ))), from the series of tanh; right to 0.1% up to σ = 0.3.
double logit_noise_variance(double sigma) {
    const double square = sigma * sigma;
    return square / 16 * (1 - square / 2 + 17 * square * square / 48);
}

TEST(BitstreamNoise, OffsetMovesTheProbabilityAndCostsBits) {
    const Outcome outcome = with_noise(R"("offset": {"p": 0.02})");
    EXPECT_NEAR(figure(outcome, "probability"), 0.52, probability_tolerance);
    EXPECT_NEAR(figure(outcome, "effective_bits"), -std::log2(0.02 * std::sqrt(12)), 0.08);
    EXPECT_NEAR(figure(outcome, "autocorrelation"), 0, correlation_tolerance);
}

TEST(BitstreamNoise, VariationSpreadsTheDevicesAndIsNotDrift) {
    const Outcome outcome =
        with_noise(R"("variation": {"sigma": 0.3})", R"("devices": 4096, "flips": 1024)");
    const double spread = std::sqrt(logit_noise_variance(0.3));
    EXPECT_NEAR(figure(outcome, "probability_spread"), spread, 4 * spread / std::sqrt(2 * 4096));
    EXPECT_FALSE(outcome.figure("drift_sd").value);
}

TEST(BitstreamNoise, DriftShowsItsSizeAndTimeConstant) {
    const Outcome outcome = with_noise(R"("drift": {"sigma": 0.3, "time_constant_s": 2e-6})",
                                       R"("devices": 64, "flips": 200000, "nist_devices": 0)");
    const double variance = logit_noise_variance(0.3);
    EXPECT_NEAR(figure(outcome, "drift_sd") / std::sqrt(variance), 1, 0.04);
    EXPECT_NEAR(figure(outcome, "drift_time_constant_s") / 2e-6, 1, 0.12);
    EXPECT_NEAR(figure(outcome, "autocorrelation"), 4 * variance, correlation_tolerance);
    EXPECT_EQ(figure(outcome, "probability_spread_low"), 0);
}

TEST(BitstreamNoise, AYearOfAgeingMovesTheLogit) {
    const Outcome outcome =
        with_noise(R"("drift": {"sigma": 0, "ageing_per_s": 1e-8, "age_s": 3.15e7})");
    EXPECT_NEAR(figure(outcome, "probability"), 1 / (1 + std::exp(-0.315)), probability_tolerance);
}

TEST(BitstreamNoise, TemperatureMovesTheProbabilityByItsSensitivity) {
    const Outcome outcome =
        with_noise(R"("temperature": {"kelvin": 302, "sensitivity_per_k": 0.01})");
    EXPECT_NEAR(figure(outcome, "probability"), 0.52, probability_tolerance);
}

TEST(BitstreamNoise, AutocorrelationFallsAsAPowerAndIsNotDrift) {
    const Outcome outcome = with_noise(R"("autocorrelation": {"rho": 0.6})");
    const std::vector<double> lags = column(outcome, "autocorrelation", "lag");
    for (std::size_t index = 0; index < lags.size(); ++index) {
        EXPECT_NEAR(column(outcome, "autocorrelation", "autocorrelation")[index],
                    std::pow(0.6, lags[index]), 1.5 * correlation_tolerance);
    }
    EXPECT_NEAR(figure(outcome, "probability"), 0.5, 2 * probability_tolerance);
    EXPECT_FALSE(outcome.figure("drift_sd").value);
}

TEST(BitstreamNoise, CommonModeCorrelatesThePairsInItsScope) {
    const double correlation = 4 * logit_noise_variance(0.3);
    const Outcome array = with_noise(R"("common_mode": {"sigma": 0.3, "scope": "array"})");
    EXPECT_NEAR(figure(array, "common_correlation") / correlation, 1, 0.055);
    EXPECT_NEAR(figure(array, "autocorrelation"), 0, correlation_tolerance);
    // Of a device's 255 partners, 15 share its row, as do half of its neighbours.
    const Outcome row = with_noise(R"("common_mode": {"sigma": 0.3, "scope": "row"})");
    EXPECT_NEAR(figure(row, "common_correlation"), correlation * 15 / 255, 2.5e-4);
    EXPECT_NEAR(figure(row, "cross_correlation"), correlation / 2, correlation_tolerance);
}

TEST(BitstreamNoise, NeighboursCorrelateAndKeepTheirMean) {
    const Outcome outcome = with_noise(R"("neighbour": {"rho": 0.3})");
    EXPECT_NEAR(figure(outcome, "cross_correlation"), 0.3, correlation_tolerance);
    EXPECT_NEAR(figure(outcome, "probability"), 0.5, 2 * probability_tolerance);
}

TEST(BitstreamNoise, JitterLiftsAZeroByTheMeanOfAClippedGaussian) {
    const Outcome outcome = with_noise(R"("jitter": {"sigma": 0.125})",
                                       fmt::format(R"({}, "probability": 0)", square_array));
    EXPECT_NEAR(figure(outcome, "probability"), 0.125 / std::sqrt(2 * std::numbers::pi),
                probability_tolerance / 2);
}

TEST(BitstreamNoise, StuckDevicesNeverChange) {
    const Outcome outcome =
        with_noise(R"("stuck": {"at_0": 0.1, "at_1": 0.2})", R"("devices": 10000, "flips": 256)");
    const auto& means = std::get<std::vector<double>>(outcome.arrays.at("probabilities").values);
    EXPECT_NEAR(std::ranges::count(means, 0.0), 1000, 4 * 30);
    EXPECT_NEAR(std::ranges::count(means, 1.0), 2000, 4 * 40);
    EXPECT_NEAR(figure(outcome, "autocorrelation"), 0, 1.5 * correlation_tolerance);
}

TEST(BitstreamNoise, AFasterClockRaisesATelegraphDevicesCorrelation) {
    for (const double clock_hz : {1e8, 1e9}) {
        const Outcome outcome =
            bench(square_array, R"({"type": "telegraph", "dwell_time_s": 1e-8})",
                  fmt::format(R"("hardware": {{"clock_hz": {}}})", clock_hz));
        EXPECT_NEAR(figure(outcome, "autocorrelation"),
                    std::exp(-2 * figure(outcome, "flip_interval_s") / 1e-8),
                    correlation_tolerance);
        EXPECT_DOUBLE_EQ(figure(outcome, "flip_interval_s"), 1 / clock_hz);
    }
}

TEST(BitstreamNoise, UnequalDwellTimesAreNotDrift) {
    const Outcome outcome = bench(square_array, R"({"type": "telegraph", "dwell_time_s": 1e-8,
                                                    "noise": {"variation": {"dwell_sigma": 0.7}}})");
    EXPECT_FALSE(outcome.figure("drift_sd").value);
}

TEST(BitstreamConditioning, SpacingRaisesRhoToAPowerAndCostsFlips) {
    const Outcome outcome = bench(square_array, R"({"noise": {"autocorrelation": {"rho": 0.6}},
                                                    "conditioning": {"spacing": 3}})");
    EXPECT_NEAR(figure(outcome, "autocorrelation"), 0.216, correlation_tolerance);
    EXPECT_EQ(figure(outcome, "flips"), 3 << 22);
    EXPECT_EQ(figure(outcome, "cycles"), 3 * 16384);
}

TEST(BitstreamConditioning, XorSquaresTheBias) {
    const Outcome outcome =
        bench(square_array, R"({"noise": {"offset": {"p": 0.1}}, "conditioning": {"xor": 2}})");
    EXPECT_NEAR(figure(outcome, "probability"), 0.48, probability_tolerance);
    EXPECT_EQ(figure(outcome, "flips"), 2 << 22);
}

TEST(BitstreamConditioning, VonNeumannPairingRemovesBiasAtAnyBlock) {
    constexpr std::string_view device =
        R"({"noise": {"offset": {"p": 0.2}}, "conditioning": {"von_neumann": true}})";
    const Outcome outcome = bench(square_array, device);
    EXPECT_NEAR(figure(outcome, "probability"), 0.5, probability_tolerance);
    EXPECT_GE(figure(outcome, "flips") / (1 << 22), 0.995 / (0.7 * 0.3));
    const Outcome in_blocks = bench(square_array, device, R"("simulation": {"block": 37})");
    for (const Figure& each : outcome.figures) {
        EXPECT_EQ(in_blocks.figure(each.name).value, each.value) << each.name;
    }
}

TEST(BitstreamTrace, ARecordingOfTheDigitsOfEGivesNistsPValues) {
    SKIP_WITHOUT_DATA();
    const Outcome outcome = bench(R"("devices": 1, "flips": 1000000)",
                                  fmt::format(R"({{"type": "trace", "recording": "{}"}})",
                                              data_path("nist/data.e").string()));
    EXPECT_NEAR(figure(outcome, "nist_frequency_p"), 0.953749, 2e-6);
    EXPECT_NEAR(figure(outcome, "nist_serial_p"), 0.766182, 2e-6);
}

}  // namespace
}  // namespace coinsim::test
