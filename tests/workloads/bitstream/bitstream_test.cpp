#include <cmath>

#include <coinsim/core/bit_file.hpp>
#include <coinsim/core/parallel.hpp>

#include "workloads/bitstream/bench.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;

const std::vector<std::uint8_t>& kept_bits(const Outcome& outcome) {
    return std::get<std::vector<std::uint8_t>>(outcome.arrays.at("bits").values);
}

TEST(Bitstream, AnIdealDeviceShowsNoFault) {
    const Outcome outcome = bench(R"("devices": 32, "flips": 100000, "nist_devices": 32)");
    const double error = 1 / std::sqrt(32e5);
    EXPECT_NEAR(figure(outcome, "probability"), 0.5, 4 * error / 2);
    EXPECT_NEAR(figure(outcome, "autocorrelation"), 0, 4 * error);
    EXPECT_NEAR(figure(outcome, "cross_correlation"), 0, 4 * error);
    EXPECT_NEAR(figure(outcome, "common_correlation"), 0, 4 * error);
    EXPECT_EQ(figure(outcome, "probability_spread_low"), 0);
    EXPECT_EQ(figure(outcome, "effective_bits"), figure(outcome, "effective_bits_limit"));
    EXPECT_FALSE(outcome.figure("drift_sd").value);
    EXPECT_GT(figure(outcome, "nist_pass_share"), 0.96);
}

TEST(Bitstream, FlipsAtTheDevicesPeriodAndPaysForEachFlip) {
    const Outcome outcome = bench(R"("devices": 3, "flips": 1000)", R"({"period_s": 5e-9})");
    EXPECT_EQ(figure(outcome, "cycles"), 5000);
    EXPECT_EQ(figure(outcome, "flips"), 3000);
    EXPECT_DOUBLE_EQ(figure(outcome, "flip_interval_s"), 5e-9);
    EXPECT_DOUBLE_EQ(figure(outcome, "bit_rate_hz"), 6e8);
    EXPECT_DOUBLE_EQ(figure(outcome, "energy_per_bit_j"), figure(outcome, "energy_j") / 3000);
    EXPECT_GT(figure(outcome, "energy_per_bit_j"), 20e-15);
}

TEST(Bitstream, EffectiveBitsRecoverTheBiasPrecision) {
    std::string probabilities = "0.0025";
    for (int step = 1; step < 200; ++step) {
        probabilities += fmt::format(",{}", (step + 0.5) / 200);
    }
    const std::string workload =
        fmt::format(R"("devices": 200, "flips": 20000, "probability": [{}])", probabilities);
    EXPECT_NEAR(figure(bench(workload, R"({"bias_bits": 3})"), "effective_bits"), 3, 0.05);
    EXPECT_NEAR(figure(bench(workload, R"({"bias_bits": 5})"), "effective_bits"), 5, 0.15);
}

TEST(Bitstream, StreamedFiguresAreThoseOfTheKeptBits) {
    constexpr std::size_t flips = 450'001;
    const Outcome outcome =
        bench(R"("devices": 5, "flips": 450001, "probability": 0.3, "export_packed": true)");
    const std::vector<std::uint8_t>& bits = kept_bits(outcome);
    ASSERT_THAT(outcome.arrays.at("bits").shape, testing::ElementsAre(5, flips));
    double first = 0;
    double second = 0;
    double both = 0;
    for (std::size_t flip = 0; flip < flips; ++flip) {
        first += bits[flip] / double{flips};
        second += bits[flips + flip] / double{flips};
        both += (bits[flip] & bits[flips + flip]) / double{flips};
    }
    EXPECT_NEAR(column(outcome, "devices", "probability")[1], second, 1e-9);
    EXPECT_NEAR(column(outcome, "cross_correlation", "correlation")[0],
                (both - first * second) / std::sqrt(first * (1 - first) * second * (1 - second)),
                1e-9);
    const auto exported = parse_bit_file(outcome.files.at("bits.bin"), "bits.bin").bits;
    ASSERT_EQ(exported.size(), 5 * (flips - 1));
    EXPECT_TRUE(std::equal(exported.end() - (flips - 1), exported.end(), bits.end() - flips));
}

TEST(Bitstream, ResultsAreTheSameAtAnyThreadCountAndBlock) {
    const auto run = [](std::size_t threads, int block) {
        Outcome outcome;
        with_threads(threads, [&] {
            outcome = bench(R"("devices": 400, "columns": 40, "flips": 6001, "probability": 0.3)",
                            R"({"noise": {"drift": {"sigma": 0.5, "time_constant_s": 5e-7},
                                          "autocorrelation": {"rho": 0.4}}})",
                            fmt::format(R"("simulation": {{"block": {}}})", block));
        });
        return outcome;
    };
    const Outcome expected = run(1, 1);
    for (const Outcome& outcome : {run(2, 777), run(3, 100'000)}) {
        EXPECT_TRUE(kept_bits(outcome) == kept_bits(expected));
        for (const Figure& each : expected.figures) {
            EXPECT_EQ(outcome.figure(each.name).value, each.value) << each.name;
        }
    }
}

TEST(Bitstream, FiguresAreFiniteOrEmptyAtTheExtremes) {
    for (const char* size : {R"("devices": 1, "flips": 1)", R"("devices": 2, "flips": 2)",
                             R"("devices": 3, "flips": 129)", R"("devices": 700, "flips": 600)"}) {
        for (const double probability : {0.0, 1e-3, 0.5, 1.0}) {
            for (const double rho : {0.0, 0.999999}) {
                const Outcome outcome =
                    bench(fmt::format(R"({}, "probability": {})", size, probability),
                          fmt::format(R"({{"noise": {{"autocorrelation": {{"rho": {}}}}}}})", rho));
                for (const Figure& each : outcome.figures) {
                    EXPECT_TRUE(std::isfinite(each.value.value_or(0))) << each.name << size;
                }
            }
        }
    }
}

TEST(Bitstream, RefusesSizesThatDoNotFit) {
    const auto refused = [](std::string_view workload) {
        return refusal([&] { bench(workload); });
    };
    EXPECT_THAT(refused(R"("devices": 10, "columns": 4)"), HasSubstr("workload.columns is 4"));
    EXPECT_THAT(refused(R"("devices": 1, "probability": [0.1, 0.2])"), HasSubstr("lists 2 values"));
    EXPECT_THAT(refused(R"("flips": 0)"), HasSubstr("workload.flips"));
    EXPECT_THAT(refused(R"("flips": 1e12)"), HasSubstr("the limit is 1e+13"));
    EXPECT_THAT(refused(R"("flips": 1e9, "export_packed": true)"), HasSubstr("export_packed"));
}

}  // namespace
}  // namespace coinsim::test
