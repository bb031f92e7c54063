// The sources that have a sequence of their own: shift registers and recordings.
#include <array>

#include <boost/random/taus88.hpp>
#include <gtest/gtest.h>

#include <coinsim/devices/cmos/register_flipper.hpp>

#include "devices/flips.hpp"
#include "support/files.hpp"

namespace coinsim::test {
namespace {

using RowOfWords = std::array<std::uint32_t, patch_width>;

bool returns_after(int width, std::uint64_t steps) {
    RowOfWords words{1};
    apply_bit_matrix(jump_matrix({maximal_taps(width)}, steps), words);
    return (words[0] & ((1ULL << width) - 1)) == 1;
}

TEST(Lfsr, DefaultTapsHaveTheLongestPeriodAtEveryWidth) {
    for (int width = 2; width <= 32; ++width) {
        const std::uint64_t period = (1ULL << width) - 1;
        EXPECT_TRUE(returns_after(width, period)) << width;
        for (std::uint64_t divisor = 3; divisor * divisor <= period; divisor += 2) {
            if (period % divisor == 0) {
                EXPECT_FALSE(returns_after(width, divisor) ||
                             returns_after(width, period / divisor))
                    << width;
            }
        }
    }
}

TEST(Lfsr, ItsBitsObeyTheRecurrenceOfItsTaps) {
    const Flips flips(R"({"type": "lfsr", "width": 16, "taps": [16, 5, 3, 2], "bias_bits": 1})",
                      {1, 1}, 500);
    for (std::size_t n = 16; n < 500; ++n) {
        // A coin is the complement of its bit.
        const auto& b = flips.bits;
        ASSERT_EQ(b[n], 1 ^ b[n - 16] ^ b[n - 5] ^ b[n - 3] ^ b[n - 2]);
    }
    EXPECT_NEAR(flips.mean(), 0.5, 0.1);
}

TEST(Lfsr, OverAPeriodSeesEveryWordButZero) {
    const Flips flips(R"({"type": "lfsr", "width": 8})", {3, 5}, 255, {0.25F});
    EXPECT_THAT(flips.cell_means(), testing::Each(testing::DoubleNear(63.0 / 255, 1e-9)));
}

TEST(Lfsr, OverlappingWordsAndSharedGeneratorsCorrelateItsCoins) {
    const auto flip = [](std::string_view key) {
        return Flips(fmt::format(R"({{"type": "lfsr", "bias_bits": 8, {}}})", key), {8, 40}, 4000,
                     {0.25F});
    };
    EXPECT_NEAR(flip(R"("steps_per_flip": 8)").correlation(1), 0, 0.004);
    // Two coins in a row need three zeros: (1/8 − 1/16) / (3/16).
    EXPECT_NEAR(flip(R"("steps_per_flip": 1)").correlation(1), 1.0 / 3, 0.01);
    const Flips shared = flip(R"("cells_per_generator": 20)");
    EXPECT_NEAR(shared.correlation(0, 0, 1), 38.0 / 39, 0.005);
    EXPECT_NEAR(shared.correlation(0, 1, 0), 0, 0.02);
}

TEST(Prng, StepsAsBoostsTaus88Does) {
    boost::random::taus88 boost_generator(12345);
    boost_generator();
    auto first = boost_generator.base1().base1();
    auto second = boost_generator.base1().base2();
    auto third = boost_generator.base2();
    std::array<RowOfWords, 3> states{{{first()}, {second()}, {third()}}};
    boost_generator();
    for (int flip = 0; flip < 1000; ++flip) {
        RowOfWords words{};
        for (std::size_t i = 0; i < states.size(); ++i) {
            step_registers(taus88_registers()[i], states[i].data(), std::array{0U},
                           {words.data(), true});
        }
        ASSERT_EQ(words[0], boost_generator());
    }
}

TEST(Prng, GivesIndependentCoins) {
    const Flips flips(R"({"type": "prng"})", {16, 20}, 4000, {0.3F});
    EXPECT_NEAR(flips.mean(), 0.3, flips.tolerance());
    EXPECT_NEAR(flips.correlation(1), 0, 2 * flips.tolerance());
    EXPECT_NEAR(flips.correlation(0, 0, 1), 0, 2 * flips.tolerance());
}

TEST(Trace, GivesEachCellItsOwnStretchAndThenRunsOut) {
    const ScratchFolder folder;
    const auto device = [file = folder.write("bits.txt", "11010001\n")](std::string_view keys) {
        return fmt::format(R"({{"type": "trace", "recording": "{}"{}}})", file.string(), keys);
    };
    EXPECT_THAT(Flips(device(""), {1, 2}, 4).bits, testing::ElementsAre(1, 0, 1, 0, 0, 0, 1, 1));
    EXPECT_THAT(Flips(device(R"(, "conditioning": {"xor": 2})"), {1, 1}, 4).bits,
                testing::ElementsAre(1, 1, 0, 0));
    EXPECT_THAT(Flips(device(R"(, "conditioning": {"spacing": 2})"), {1, 1}, 4).bits,
                testing::ElementsAre(1, 1, 0, 1));
    EXPECT_THAT(Flips(device(R"(, "conditioning": {"von_neumann": true})"), {1, 1}, 2).bits,
                testing::ElementsAre(0, 0));
    EXPECT_THAT(refusal([&] {
                    Flips(device(""), {1, 2}, 5);
                }),
                testing::HasSubstr("bits.txt has run out"));
    EXPECT_THAT(device_refusal(device(""), 0.4F),
                testing::ContainsRegex("asks for 0.4.*coinsim fit"));
    EXPECT_THAT(device_refusal(device(R"(, "trim": {"flips": 1})")),
                testing::HasSubstr("cannot act"));
}

}  // namespace
}  // namespace coinsim::test
