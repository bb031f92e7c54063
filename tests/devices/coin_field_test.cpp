#include <cmath>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>

#include <coinsim/devices/coin_field.hpp>

#include "support/settings.hpp"
#include "support/simd.hpp"

namespace coinsim {
namespace {

std::vector<std::uint8_t> flip_field(std::string_view device, const ArrayShape& shape,
                                     const std::vector<float>& probability, std::size_t flips) {
    CoinField field(test::configured<Device>(device), {shape, probability, 1e-9, RandomStream(1)});
    std::vector<std::uint8_t> bits(flips * shape.cells());
    field.flip_all(0, bits);
    return bits;
}

std::vector<float> scattered_probabilities(std::size_t count) {
    std::vector<float> probability(count);
    RandomStream(2).uniforms(0, 0, probability);
    return probability;
}

TEST(CoinField, AddsNoBiasOfItsOwn) {
    for (const float p : {0.0F, 1e-5F, 1.0F / 256, 0.3F, 0.5F, 0.99999F, 1.0F}) {
        const auto bits = flip_field("{}", {33, 31}, {p}, 20000);
        const auto count = static_cast<double>(bits.size());
        const auto ones = static_cast<double>(std::ranges::count(bits, 1));
        EXPECT_NEAR(ones, p * count, 4 * std::sqrt(count * p * (1 - p))) << "p = " << p;
    }
}

TEST(CoinField, FlipsAlikeOnEverySimdTarget) {
    const std::vector<float> probability = scattered_probabilities(37 * 21);
    for (const char* device : {"{}", R"({"bias_bits": 3})"}) {
        const auto expected = flip_field(device, {37, 21}, probability, 50);
        test::on_every_simd_target([&] {
            EXPECT_EQ(flip_field(device, {37, 21}, probability, 50), expected);
        });
    }
}

TEST(CoinField, ARowThatSleepsWakesInTheStateItWouldHaveReached) {
    const std::vector<float> probability = scattered_probabilities(9 * patch_width);
    const ArrayShape shape{9, patch_width};
    for (
        const char* device :
        {"{}", R"({"noise": {"autocorrelation": {"rho": 0.5}}})",
         R"({"noise": {"autocorrelation": {"rho": 0.99}, "drift": {"sigma": 1, "time_constant_s": 1e-6}}})"}) {
        const auto expected = flip_field(device, shape, probability, 1000);
        CoinField field(test::configured<Device>(device),
                        {shape, probability, 1e-9, RandomStream(1)});
        RandomEngine random(RandomStream(5));
        std::vector<Coin> coins(3 * 2 * patch_width + coin_slack);
        for (std::uint64_t flip = 0; flip < 990; flip += 3 + random() % 20) {
            const std::vector<std::uint32_t> rows{random() % 4, 4 + random() % 5};
            field.patches()[0]->flip({rows, flip, 3}, coins.data());
            for (std::size_t i = 0; i < 3 * 2 * patch_width; ++i) {
                const std::size_t line =
                    (flip + i / patch_width / 2) * 9 + rows[i / patch_width % 2];
                ASSERT_EQ(coins[i] & 1, expected[line * patch_width + i % patch_width]) << device;
            }
        }
    }
}

}  // namespace
}  // namespace coinsim
