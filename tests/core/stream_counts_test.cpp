#include <algorithm>
#include <cmath>
#include <numeric>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/core/bits/stream_counts.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/core/random_stream.hpp>

#include "support/simd.hpp"

namespace coinsim {
namespace {

std::vector<std::uint8_t> random_bits(std::size_t count, std::uint64_t seed) {
    RandomEngine engine{RandomStream(seed)};
    std::vector<std::uint8_t> bits(count);
    std::ranges::generate(bits, [&] { return engine() & 1; });
    return bits;
}

RC_GTEST_PROP(PackedBits, PackingFlipsTransposesThem, (std::uint64_t seed)) {
    const auto devices = *rc::gen::inRange<std::size_t>(1, 40);
    const auto flips = *rc::gen::inRange<std::size_t>(1, 200);
    const auto by_flip = random_bits(round_up(flips, 64) * devices + 16, seed);
    PackedBits packed(devices, flips);
    for (std::size_t word = 0; 64 * word < flips; ++word) {
        packed.pack_word(word, &by_flip[64 * word * devices]);
    }
    packed.truncate(flips);
    const std::vector<std::uint8_t> by_device = packed.to_bytes();
    for (std::size_t index = 0; index < devices * flips; ++index) {
        RC_ASSERT(by_device[index] == by_flip[index % flips * devices + index / flips]);
    }
    RC_ASSERT(PackedBits::from_bytes(devices, by_device).to_bytes() == by_device);
}

TEST(PackedBits, OctetsPutTheFirstFlipHighestAndAreNotPadded) {
    const std::vector<std::uint8_t> bits{1, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1};
    EXPECT_EQ(PackedBits::from_bytes(2, bits).to_octets(), "\xD0\x03");
}

TEST(PackedBits, SumsEachFlipOverTheDevices) {
    test::on_every_simd_target([] {
        for (const std::size_t devices : {1, 16, 37}) {
            const auto bits = random_bits(3 * devices + 16, devices);
            std::array<std::uint32_t, 3> sums{};
            sum_over_devices(bits.data(), devices, sums);
            EXPECT_EQ(sums[2], std::accumulate(&bits[2 * devices], &bits[3 * devices], 0U));
        }
    });
}

RC_GTEST_PROP(StreamCounts, AgreeWithPlainLoopsWhereverTheStreamIsCut, (std::uint64_t seed)) {
    const auto cut = 64 * *rc::gen::inRange<std::size_t>(0, 12);
    const auto bits = random_bits(cut + *rc::gen::inRange<std::size_t>(49, 900), seed);
    StreamCounts counts;
    counts.add(PackedBits::from_bytes(1, std::span(bits).first(cut)).of_device(0));
    counts.add(PackedBits::from_bytes(1, std::span(bits).subspan(cut)).of_device(0));
    const auto ones = [&](std::size_t first, std::size_t count) {
        return std::accumulate(bits.begin() + first, bits.begin() + first + count, 0.0);
    };
    RC_ASSERT(static_cast<double>(counts.ones()) == ones(0, bits.size()));
    for (std::size_t index = 0; index < measured_lags.size(); ++index) {
        double changes = 0;
        for (std::size_t flip = measured_lags[index]; flip < bits.size(); ++flip) {
            changes += bits[flip] ^ bits[flip - measured_lags[index]];
        }
        RC_ASSERT(counts.semivariance(index) == changes / 2 / (bits.size() - measured_lags[index]));
    }
    for (std::size_t scale = 0; counts.pairs(scale) > 0; ++scale) {
        const std::size_t block = 64 << scale;
        double squares = 0;
        for (std::size_t first = 0; first + 2 * block <= bits.size(); first += 2 * block) {
            squares += std::pow((ones(first, block) - ones(first + block, block)) / block, 2);
        }
        RC_ASSERT(counts.allan_variance(scale) == squares / 2 / counts.pairs(scale));
    }
}

}  // namespace
}  // namespace coinsim
