#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/core/parallel.hpp>

#include "devices/flips.hpp"
#include "support/simd.hpp"

namespace coinsim::test {
namespace {

std::vector<float> scattered_probabilities(std::string_view device, std::size_t count) {
    std::vector<float> probability(count, 0.5F);
    if (!configured<Device>(device).conditioning().is_only_for_fair_coins()) {
        RandomStream(2).uniforms(0, 0, probability);
    }
    return probability;
}

/// One for each way in which coins are drawn.
const std::vector<std::string> ways_of_flipping{
    "{}",
    with_noise(R"("autocorrelation": {"rho": 0.5})"),
    with_noise(
        R"("autocorrelation": {"rho": 0.99}, "drift": {"sigma": 1, "time_constant_s": 1e-6})"),
    with_noise(R"("common_mode": {"sigma": 1, "scope": "row"}, "stuck": {"at_1": 0.1},
        "drift": {"sigma": 1, "time_constant_s": 1e-6}, "autocorrelation": {"rho": 0.7})"),
    with_noise(R"("neighbour": {"rho": 0.6}, "autocorrelation": {"rho": -0.3})"),
    R"({"type": "telegraph", "noise": {"temperature": {"ramp_k_per_s": 1e6}},
        "trim": {"flips": 50, "interval_s": 7e-8}, "conditioning": {"spacing": 3}})",
    R"({"type": "lfsr", "bias_bits": 6, "cells_per_generator": 3, "conditioning": {"spacing": 2}})",
    R"({"type": "prng", "noise": {"autocorrelation": {"rho": 0.5}}})",
    R"({"conditioning": {"xor": 2, "von_neumann": true}})"};

/// Asks for a few rows over a few flips, again and again, with gaps.
void expect_same_coins_when_rows_sleep(std::string_view device, std::uint64_t seed,
                                       std::size_t flips) {
    const ArrayShape shape{9, patch_width};
    const std::vector<float> probability = scattered_probabilities(device, shape.cells());
    const Flips expected(device, shape, flips, probability);
    CoinField field(configured<Device>(device), {shape, probability, 1e-9, RandomStream(1)});
    RandomEngine random{RandomStream(seed)};
    std::vector<Coin> coins(3 * 2 * patch_width + coin_slack);
    for (std::uint64_t flip = 0, count = 0; flip + 3 <= flips; flip += count + random() % 20) {
        const std::vector<std::uint32_t> rows{random() % 4, 4 + random() % 5};
        count = 1 + random() % 3;
        field.patches()[0]->flip({rows, flip, count}, coins.data());
        for (std::size_t i = 0; i < count * 2 * patch_width; ++i) {
            const std::size_t line = (flip + i / patch_width / 2) * 9 + rows[i / patch_width % 2];
            RC_ASSERT((coins[i] & 1) == expected.bits[line * patch_width + i % patch_width]);
        }
    }
}

TEST(CoinField, AddsNoBiasOfItsOwn) {
    for (const float p : {0.0F, 1e-5F, 1.0F / 256, 0.3F, 0.5F, 0.99999F, 1.0F}) {
        const Flips flips("{}", {33, 31}, 20000, {p});
        EXPECT_NEAR(flips.mean(), p, 2 * flips.tolerance() * std::sqrt(p * (1 - p))) << p;
    }
}

TEST(CoinField, FlipsAlikeOnEverySimdTarget) {
    const std::vector<float> probability = scattered_probabilities("{}", 37 * 21);
    for (const char* device : {"{}", R"({"bias_bits": 3})", R"({"type": "lfsr"})",
                               R"({"type": "prng"})", R"({"noise": {"neighbour": {"rho": 0.5}}})",
                               R"({"noise": {"common_mode": {"sigma": 0}}})"}) {
        const Flips expected(device, {37, 21}, 50, probability);
        on_every_simd_target([&] {
            EXPECT_EQ(Flips(device, {37, 21}, 50, probability).bits, expected.bits) << device;
        });
    }
}

TEST(CoinField, FlipsAlikeOnAnyNumberOfThreads) {
    for (const std::string& device : ways_of_flipping) {
        const std::vector<float> probability = scattered_probabilities(device, 200 * 20);
        const Flips expected(device, {200, 20}, 80, probability);
        with_threads(1, [&] {
            EXPECT_EQ(Flips(device, {200, 20}, 80, probability).bits, expected.bits) << device;
        });
    }
}

RC_GTEST_PROP(CoinField, ACoinDoesNotDependOnWhichOthersAreAskedFor, (std::uint64_t seed)) {
    expect_same_coins_when_rows_sleep(*rc::gen::elementOf(ways_of_flipping), seed, 300);
}

TEST(CoinField, NorOnHowManyRowsAndFlipsAreAskedForAtOnce) {
    for (const std::string& device : ways_of_flipping) {
        const ArrayShape shape{150, patch_width};
        const std::vector<float> probability = scattered_probabilities(device, shape.cells());
        const Flips expected(device, shape, 20, probability);
        CoinField field(configured<Device>(device), {shape, probability, 1e-9, RandomStream(1)});
        std::vector<std::uint32_t> rows(shape.rows);
        std::iota(rows.begin(), rows.end(), 0);
        std::vector<Coin> coins(expected.bits.size() + coin_slack);
        field.patches()[0]->flip({rows, 0, 20}, coins.data());
        EXPECT_TRUE(std::equal(expected.bits.begin(), expected.bits.end(), coins.begin(),
                               [](std::uint8_t bit, Coin coin) { return bit == (coin & 1); }))
            << device;
    }
}

TEST(CoinField, NorDoesAMacrospins) {
    expect_same_coins_when_rows_sleep(R"({"type": "macrospin", "pulse_width_s": 3e-10})", 1, 40);
}

}  // namespace
}  // namespace coinsim::test
