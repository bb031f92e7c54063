// Each noise model alone inside a crossbar, seen in the column sums of 64 rows of ones.
#include <gtest/gtest.h>

#include <coinsim/core/parallel.hpp>
#include <coinsim/models/crossbar/accelerator.hpp>

#include "devices/flips.hpp"

namespace coinsim::test {
namespace {

struct CrossbarTrial {
    static constexpr std::size_t rows = 64;
    static constexpr std::size_t columns = 256;

    std::string device;
    float probability = 0.5F;
    double clock_hz = 1e9;
    Schedule schedule{1, 200};
    std::optional<std::uint64_t> block;

    std::vector<double> sums;  ///< [item][column], in the order in which items ran.
    std::uint64_t cycles = 0;

    CrossbarTrial& run() {
        const SampledLayer layer{.input = 0,
                                 .output = 1,
                                 .rows = rows,
                                 .columns = columns,
                                 .probability = {probability},
                                 .weights = std::vector<std::int8_t>(rows * columns, 1),
                                 .bias = std::vector<float>(columns),
                                 .ranges = {.input_step = 1}};
        const DigitalStep probe{{1}, 2, columns, {}, [this](auto inputs, std::size_t, auto output) {
                                    sums.insert(sums.end(), inputs[0].begin(), inputs[0].end());
                                    std::ranges::copy(inputs[0], output.begin());
                                }};
        const NetworkPlan plan{rows, {layer, probe}};
        with_threads(1, [&] {
            cycles = run_accelerator({.plan = plan,
                                      .design = CrossbarDesign(),
                                      .device = configured<Device>(device),
                                      .hardware = Hardware{clock_hz},
                                      .stream = RandomStream(1),
                                      .schedule = schedule,
                                      .rules = {{0, 1}},
                                      .read = [](std::size_t, std::size_t,
                                                 std::span<float> x) { std::ranges::fill(x, 1); },
                                      .block = block})
                         .cycles;
        });
        return *this;
    }

    double share() const { return mean_of(sums) / rows; }
    /// Between sums this many items or columns apart, as a multiple of fair coins' variance.
    double covariance(std::size_t items, std::size_t across = 0) const {
        const auto step = static_cast<std::ptrdiff_t>(items * columns + across);
        const double mean = mean_of(sums);
        const double total =
            std::transform_reduce(sums.begin() + step, sums.end(), sums.begin(), 0.0, std::plus(),
                                  [&](double a, double b) { return (a - mean) * (b - mean); });
        return total / static_cast<double>(std::ssize(sums) - step) / (rows / 4.0);
    }
};

CrossbarTrial noisy_crossbar(std::string_view noise, float probability = 0.5F) {
    return CrossbarTrial{with_noise(noise), probability}.run();
}

TEST(CrossbarNoise, FaultsOfTheMeanMoveIt) {
    EXPECT_NEAR(noisy_crossbar("").share(), 0.5, 0.0012);
    EXPECT_NEAR(noisy_crossbar(R"("offset": {"p": 0.1})").share(), 0.6, 0.0012);
    EXPECT_NEAR(noisy_crossbar(R"("temperature": {"kelvin": 310})").share(), sigmoid(0.24), 0.0012);
    EXPECT_NEAR(noisy_crossbar(R"("jitter": {"sigma": 0.125})", 0).share(), 0.0499, 0.0005);
    EXPECT_NEAR(noisy_crossbar(R"("stuck": {"at_1": 0.2})").share(), 0.6, 0.0065);
    EXPECT_NEAR(noisy_crossbar(R"("drift": {"ageing_per_s": 1e-8, "age_s": 31536000})").share(),
                sigmoid(0.31536), 0.0012);
}

TEST(CrossbarNoise, FaultsInTimeCorrelateAColumnWithItself) {
    const double spread = 4 * logit_normal_variance(1);
    EXPECT_NEAR(noisy_crossbar("").covariance(1), 0, 0.018);
    EXPECT_NEAR(noisy_crossbar(R"("autocorrelation": {"rho": 0.6})").covariance(2), 0.36, 0.03);
    EXPECT_NEAR(noisy_crossbar(R"("variation": {"sigma": 1})").covariance(100), spread, 0.06);
    const CrossbarTrial drift = noisy_crossbar(R"("drift": {"sigma": 1, "time_constant_s": 8e-8})");
    EXPECT_NEAR(drift.covariance(1), spread * std::exp(-0.1), 0.022);
    EXPECT_NEAR(drift.covariance(10), spread * std::exp(-1), 0.022);
}

TEST(CrossbarNoise, SharedFaultsInflateTheVarianceOfAColumn) {
    const double shared = 4 * logit_normal_variance(0.5);
    EXPECT_NEAR(noisy_crossbar("").covariance(0), 1, 0.025);
    EXPECT_NEAR(noisy_crossbar(R"("common_mode": {"sigma": 0.5, "scope": "column"})").covariance(0),
                1 + 63 * shared, 0.11);
    const CrossbarTrial neighbours = noisy_crossbar(R"("neighbour": {"rho": 0.5})");
    const double inflation = 3 - 4.0 / 64;  // Σ ρ^|i − j| over all pairs of rows, per row.
    EXPECT_NEAR(neighbours.covariance(0), inflation, 0.18);
    EXPECT_NEAR(neighbours.covariance(0, 1), inflation / 2, 0.14);
}

TEST(CrossbarNoise, AFasterClockRaisesATelegraphsCorrelation) {
    for (const double clock_hz : {2e8, 1e9, 4e9}) {
        const auto trial =
            CrossbarTrial{R"({"type": "telegraph", "dwell_time_s": 1.6e-8})", 0.5F, clock_hz}.run();
        const double interval_s = 8 / clock_hz;  // One cycle for each bit of the input.
        EXPECT_NEAR(trial.covariance(1) / trial.covariance(0), std::exp(-2 * interval_s / 1.6e-8),
                    0.018);
    }
}

TEST(CrossbarNoise, InterleavingSeparatesTheSamplesOfAnInput) {
    const std::string device = with_noise(R"("autocorrelation": {"rho": 0.7})");
    const auto together = CrossbarTrial{device, 0.5F, 1e9, {4, 50}}.run();
    const auto apart =
        CrossbarTrial{device, 0.5F, 1e9, {4, 50, 1, ScheduleOrder::inputs_first}}.run();
    EXPECT_NEAR(together.covariance(1), 0.7, 0.04);
    EXPECT_NEAR(apart.covariance(4), std::pow(0.7, 4), 0.04);
}

TEST(CrossbarNoise, TheBlockSizeChangesNeitherSumsNorCycles) {
    for (
        const char* device :
        {R"({"type": "telegraph", "trim": {"flips": 9, "interval_s": 1e-7}, "noise": {"drift": {"sigma": 1, "time_constant_s": 1e-6}}})",
         R"({"type": "lfsr", "noise": {"common_mode": {"sigma": 1}, "variation": {"sigma": 1}}})",
         R"({"noise": {"neighbour": {"rho": 0.3}, "offset": {"p": 0.2}}, "conditioning": {"von_neumann": true}})"}) {
        const auto whole = CrossbarTrial{device, 0.5F, 1e9, {1, 30}}.run();
        const auto single = CrossbarTrial{device, 0.5F, 1e9, {1, 30}, 1}.run();
        EXPECT_EQ(single.sums, whole.sums) << device;
        EXPECT_EQ(single.cycles, whole.cycles) << device;
    }
}

TEST(CrossbarNoise, TrimsStallThePipeline) {
    const char* trimmed = R"({"trim": {"flips": 100, "interval_s": 4e-7}})";
    EXPECT_EQ(CrossbarTrial{trimmed}.run().cycles, CrossbarTrial{"{}"}.run().cycles + 4 * 100);
}

}  // namespace
}  // namespace coinsim::test
