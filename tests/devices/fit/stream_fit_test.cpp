#include <cmath>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>

#include <coinsim/devices/coin_field.hpp>
#include <coinsim/devices/fit/stream_fit.hpp>

#include "devices/fit/fitted.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;

/// A generator that shares nothing with the simulator. The drift takes a step every 16 flips.
struct SyntheticStream {
    std::size_t flips = 100'000;
    double probability = 0.5;
    double rho = 0;
    double sigma = 0;
    double time_constant_flips = 1;

    std::string digits(unsigned seed) const {
        boost::random::mt19937 engine(seed);
        boost::random::normal_distribution<double> normal;
        const double kept = std::exp(-16 / time_constant_flips);
        double drift = normal(engine);
        double p = 0;
        bool bit = engine() * 0x1p-32 < probability;
        std::string text(flips, '0');
        for (std::size_t flip = 0; flip < flips; ++flip) {
            if (flip % 16 == 0) {
                drift = kept * drift + std::sqrt(1 - kept * kept) * normal(engine);
                p = probability - 0.5 + 1 / (1 + std::exp(-sigma * drift));
            }
            bit = engine() * 0x1p-32 < p + rho * (bit - p);
            text[flip] = bit ? '1' : '0';
        }
        return text;
    }

    StreamFit fit(unsigned seed) const {
        const std::string text = digits(seed);
        std::vector<std::uint8_t> bits(flips);
        std::ranges::transform(text, bits.begin(), [](char digit) { return digit - '0'; });
        std::array<StreamCounts, 1> counts;
        counts[0].add(PackedBits::from_bytes(1, bits).of_device(0));
        return fit_streams(counts);
    }
};

bool covers(const Estimate& estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

TEST(StreamFit, RecoversBiasCorrelationAndDrift) {
    const SyntheticStream stream{4'000'000, 0.54, 0.3, 0.4, 2000};
    const Json device = fitted({{"bits.txt", stream.digits(1)}}, {.period_s = 1e-6});
    const Json& noise = device["noise"];
    // Four standard errors of a record that spans 2,000 time constants.
    EXPECT_NEAR(noise["offset"]["p"].get<double>(), 0.04, 0.012);
    EXPECT_NEAR(noise["autocorrelation"]["rho"].get<double>(), 0.3, 0.004);
    EXPECT_NEAR(noise["drift"]["sigma"].get<double>(), 0.4, 0.03);
    EXPECT_NEAR(noise["drift"]["time_constant_s"].get<double>(), 2e-3, 0.4e-3);
    EXPECT_EQ(evidence(device, "noise.drift.time_constant_s"), "measured");
    EXPECT_TRUE(device["fit"]["warnings"].empty());
}

TEST(StreamFit, TheFittedDeviceFlipsLikeTheRecording) {
    const SyntheticStream stream{2'000'000, 0.35, 0.5, 0.4, 1000};
    const Json file = fitted({{"bits.txt", stream.digits(2)}});
    const std::array requested{0.5F};
    CoinField field(configured<Device>(file.dump()), {{1, 1}, requested, 1e-9, RandomStream(3)});
    std::vector<std::uint8_t> bits(stream.flips);
    field.flip_all(0, bits);
    std::array<StreamCounts, 1> counts;
    counts[0].add(PackedBits::from_bytes(1, bits).of_device(0));
    const StreamFit again = fit_streams(counts);
    const StreamFit first = stream.fit(2);
    EXPECT_NEAR(again.probability.value, first.probability.value, 0.012);
    EXPECT_NEAR(again.rho.value().value, first.rho.value().value, 0.006);
    EXPECT_NEAR(again.drift.value().sd.value / first.drift.value().sd.value, 1, 0.07);
    EXPECT_EQ(evidence(file, "noise.drift.time_constant_s"), "assumed");
}

TEST(SlowStreamFit, IntervalsCoverTheTruth) {
    const SyntheticStream stream{200'000, 0.5, 0.4, 0.3, 1000};
    std::array<int, 4> covered{};
    for (unsigned seed = 0; seed < 200; ++seed) {
        const StreamFit fit = stream.fit(seed);
        covered[0] += covers(fit.probability, 0.5);
        covered[1] += covers(fit.rho.value(), 0.4);
        covered[2] += covers(fit.drift.value().sd, 0.0734);  // The sd of sigmoid(0.3 Z).
        covered[3] += covers(fit.drift.value().time_constant_flips, 1000);
    }
    // 190 are expected, with a standard error of 3.
    EXPECT_THAT(covered, testing::Each(testing::Ge(181)));
}

TEST(SlowStreamFit, FindsNoDriftWhereThereIsNone) {
    for (const auto& [probability, rho] :
         {std::pair(0.5, 0.0), {0.5, 0.99}, {0.002, 0.5}, {0.4, -0.5}}) {
        int covered = 0;
        for (unsigned seed = 0; seed < 50; ++seed) {
            const StreamFit fit = SyntheticStream{100'000, probability, rho}.fit(seed);
            EXPECT_FALSE(fit.drift) << probability << " " << rho;
            covered += covers(fit.probability, probability) + covers(fit.rho.value(), rho);
        }
        EXPECT_GE(covered, 88) << probability << " " << rho;
    }
}

TEST(StreamFit, StreamsOfAnyLengthsGiveTheVariationBetweenDevices) {
    const Json device = fitted({{"a.txt", SyntheticStream{50'000, 0.45}.digits(1)},
                                {"b.txt", SyntheticStream{90'000, 0.50}.digits(2)},
                                {"c.txt", SyntheticStream{200'000, 0.55}.digits(3)}});
    EXPECT_NEAR(device["noise"]["variation"]["sigma"].get<double>(), 4 * 0.05, 0.02);
    EXPECT_FALSE(device["noise"].contains("drift"));
}

TEST(StreamFit, ReportsAStreamThatIsNoChain) {
    std::string digits = SyntheticStream{}.digits(1);
    for (std::size_t flip = 2; flip < digits.size(); flip += 5) {
        digits[flip] = digits[flip - 2];
    }
    EXPECT_THAT(fitted({{"a.txt", digits}})["fit"]["warnings"].dump(),
                HasSubstr("two-state chain"));
}

TEST(StreamFit, CurvesAndStreamsMakeOneDevice) {
    const Json device = fitted({{"bits.txt", SyntheticStream{100'000, 0.5, 0.2}.digits(1)},
                                {"curve.csv", "v,p\n0.5,0.01\n0.6,0.3\n0.7,0.99\n"}});
    EXPECT_EQ(device["type"], "table");
    EXPECT_NEAR(configured<Device>(device.dump()).correlation(4e-9), 0.2, 0.013);
}

TEST(StreamFit, RefusesStreamsThatSayNothing) {
    const auto refused = [](const std::string& text, const FitRequest& request = {}) {
        return refusal([&] { fitted({{"a.txt", text}}, request); });
    };
    EXPECT_THAT(refused("010011"), HasSubstr("6 flips is too short"));
    EXPECT_THAT(refused(std::string(2000, '1')), HasSubstr("ever changes state"));
    EXPECT_THAT(refused(SyntheticStream{}.digits(1), {.resistance_ohm = 1e3}),
                HasSubstr("--resistance-ohm describes a switching curve"));
}

}  // namespace
}  // namespace coinsim::test
