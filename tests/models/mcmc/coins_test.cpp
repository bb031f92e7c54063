#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/models/mcmc/chain/bit_queue.hpp>
#include <coinsim/models/mcmc/chain/brightness.hpp>
#include <coinsim/models/mcmc/coin_audit.hpp>

namespace coinsim::mcmc {
namespace {

using Bits = std::vector<std::uint8_t>;

/// Repeats `bits` for ever.
BitQueue cycling(const Bits& bits) {
    return BitQueue([bits] { return std::span(bits); });
}

BitQueue fair_queue() {
    return BitQueue([engine = RandomEngine(RandomStream(1)), bits = Bits(101)]() mutable {
        std::ranges::generate(bits, [&] { return engine() & 1; });
        return std::span<const std::uint8_t>(bits);
    });
}

TEST(BitQueue, DealsCoinsInOrderAcrossRefills) {
    BitQueue queue = cycling({1, 0, 1, 1, 0, 0, 0, 1, 1, 1, 0});
    std::array<std::uint32_t, 4> words{};
    queue.words(6, words);
    EXPECT_THAT(words, testing::ElementsAre(0b101100, 0b011101, 0b011000, 0b111010));
    queue.words(32, std::span(words).first(1));
    EXPECT_EQ(words[0], 0b110001110'10110001110'10110001110'1U);
    EXPECT_EQ(queue.dealt(), 56);
}

TEST(BitQueue, AChanceStopsAtTheFirstDigitThatDiffers) {
    Bits late(100);
    late[60] = 1;
    BitQueue queue = cycling(late);
    EXPECT_TRUE(queue.chance(1));
    EXPECT_FALSE(queue.chance(0));
    EXPECT_EQ(queue.dealt(), 0);
    EXPECT_FALSE(queue.chance(0x1p-62));
    EXPECT_EQ(queue.dealt(), 61);
    EXPECT_TRUE(queue.chance(0x1p-90));
    EXPECT_EQ(queue.dealt(), 61 + 90);
}

TEST(BitQueue, AChanceHasItsProbabilityAndTakesTwoCoins) {
    constexpr double trials = 1e5;
    for (const double p : {0.003, 0.3, 0.9}) {
        BitQueue queue = fair_queue();
        double successes = 0;
        for (int i = 0; i < trials; ++i) {
            successes += queue.chance(p) ? 1 : 0;
        }
        EXPECT_NEAR(successes / trials, p, 4 * std::sqrt(p * (1 - p) / trials));
        EXPECT_NEAR(queue.dealt() / trials, 2, 4 * std::sqrt(2 / trials));
    }
}

TEST(Nominator, NominatesEachDarkPointAtItsRate) {
    constexpr double trials = 20000;
    BitQueue queue = fair_queue();
    Chain chain{.started = true, .bright = {{.point = 20, .bright = true}}};
    Iteration iteration{.chain = &chain};
    const Nominator nominator(37, 1.0 / 16);
    std::array<double, 37> counts{};
    for (int i = 0; i < trials; ++i) {
        nominator.nominate(iteration, queue);
        for (const Candidate& candidate : iteration.candidates) {
            counts.at(candidate.point) += candidate.bright ? 0 : 1;
        }
    }
    for (std::size_t n = 0; n < counts.size(); ++n) {
        EXPECT_NEAR(counts[n] / trials, n == 20 ? 0 : 1.0 / 16, 4 * std::sqrt(15 / trials) / 16);
    }
}

TEST(CoinAudit, TellsBiasFromCorrelation) {
    const auto audited = [](double p, double repeat) {
        std::vector<float> uniforms(1 << 19);
        RandomStream(2).uniforms(0, 0, uniforms);
        Bits bits(uniforms.size() / 2);
        for (std::size_t i = 0; i < bits.size(); ++i) {
            bits[i] = i >= 32 && uniforms[2 * i] < repeat ? bits[i - 32] : uniforms[2 * i + 1] < p;
        }
        CoinAudit audit({2, 16});
        audit.add(std::span(bits).first(32));
        audit.add(std::span(bits).subspan(32));
        return audit.worst_fault();
    };
    constexpr double four_errors = 4.0 / 512;
    EXPECT_NEAR(audited(0.5, 0).size, 0, four_errors);
    EXPECT_EQ(audited(0.45, 0).name, "bias");
    EXPECT_NEAR(audited(0.45, 0).size, -0.1, four_errors);
    EXPECT_EQ(audited(0.5, 0.2).name, "correlation from flip to flip");
    EXPECT_NEAR(audited(0.5, 0.2).size, 0.2, four_errors);
}

}  // namespace
}  // namespace coinsim::mcmc
