#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include <coinsim/core/random_stream.hpp>

#include "support/simd.hpp"

namespace coinsim {
namespace {

TEST(RandomStream, WordsAreTheSameOnEveryTargetAndFromAnyOffset) {
    const RandomStream stream(3);
    std::vector<std::uint32_t> whole(101);
    stream.words(7, 0, whole);
    test::on_every_simd_target([&] {
        std::vector<std::uint32_t> part(89);
        stream.words(7, 12, part);
        EXPECT_TRUE(std::equal(part.begin(), part.end(), whole.begin() + 12));
    });
}

TEST(RandomStream, IsArs5) {
    // From Random123's ARS4x32_R<5>, with this stream's key and the counter (2, 0, 7, 0).
    const std::vector<std::uint32_t> expected{0x4015540a, 0x10c2f9ea, 0xd8cfb1aa, 0xbe1aff6};
    std::vector<std::uint32_t> words(4);
    RandomStream(3).words(7, 8, words);
    EXPECT_EQ(words, expected);
}

TEST(RandomStream, GaussiansHaveNormalMomentsAndIndependentNeighbours) {
    test::on_every_simd_target([] {
        std::vector<float> values(1 << 20);
        RandomStream(0).gaussians(0, 0, values);
        double mean = 0;
        double second = 0;
        double fourth = 0;
        double neighbours = 0;
        const auto count = static_cast<double>(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double value = values[i];
            mean += value / count;
            second += value * value / count;
            fourth += value * value * value * value / count;
            neighbours += value * values[i ^ 1] / count;
        }
        const double four_errors = 4 / std::sqrt(count);
        EXPECT_NEAR(mean, 0, four_errors);
        EXPECT_NEAR(second, 1, four_errors * std::sqrt(2));
        EXPECT_NEAR(fourth, 3, four_errors * std::sqrt(96));
        EXPECT_NEAR(neighbours, 0, four_errors * std::sqrt(2));
    });
}

TEST(RandomStream, SeedsAndChildrenHaveDistinctKeys) {
    const RandomStream zero(0);
    EXPECT_NE(zero.key(), RandomStream::Key{});
    EXPECT_NE(zero.key(), RandomStream(1).key());
    EXPECT_NE(zero.child(1).child(2).key(), zero.child(2).child(1).key());
    EXPECT_NE(zero.child("ab").key(), zero.child("a").child("b").key());
}

}  // namespace
}  // namespace coinsim
