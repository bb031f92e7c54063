#include <coinsim/devices/flipping/word_kernel.hpp>
#include <coinsim/devices/region.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/devices/flipping/word_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <coinsim/core/ars-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

using Words = hn::CappedTag<std::uint32_t, 8>;
constexpr std::size_t lanes = hn::MaxLanes(Words());

void compare_words(const std::uint32_t* words, std::span<const float> probability, Coin* coins) {
    const hn::RebindToFloat<Words> floats;
    const hn::RebindToSigned<Words> integers;
    const hn::Repartition<std::int16_t, Words> shorts;
    const hn::Rebind<std::int8_t, decltype(shorts)> bytes;
    const float* chances = probability.data();
    const auto below = [&](std::size_t i) HWY_ATTR {
        const auto uniform = hn::ShiftRight<32 - compared_word_bits>(hn::LoadU(Words(), words + i));
        const auto limit = hn::NearestInt(
            hn::Mul(hn::LoadU(floats, chances + i), hn::Set(floats, 1 << compared_word_bits)));
        return hn::BitCast(
            shorts, hn::VecFromMask(integers, hn::Lt(hn::BitCast(integers, uniform), limit)));
    };
    for (std::size_t i = 0, end = probability.size(); i < end; i += 2 * lanes) {
        hn::StoreU(hn::DemoteTo(bytes, hn::ConcatEven(shorts, below(i + lanes), below(i))), bytes,
                   reinterpret_cast<std::int8_t*>(coins + i));
    }
}

template <bool WideAes>
HWY_INLINE void keyed_words_with(const RandomStream::Key& key, std::uint64_t first_group,
                                 std::span<const std::uint32_t> rows, std::uint64_t flip,
                                 std::uint32_t* words) {
    const hn::Repartition<std::uint8_t, Words> bytes;
    const hn::Repartition<std::uint64_t, Words> halves;
    const Ars<WideAes> ars(key);
    HWY_ALIGN const std::uint64_t blocks[8] = {0, flip, 1, flip, 2, flip, 3, flip};
    for (const std::uint32_t row : rows) {
        const auto first = hn::OddEven(hn::Zero(halves), hn::Set(halves, 4 * (first_group + row)));
        for (std::size_t i = 0; i < patch_width; i += lanes, words += lanes) {
            const auto counters = hn::Or(first, hn::Load(halves, blocks + i / 2));
            hn::StoreU(hn::BitCast(Words(), ars(hn::BitCast(bytes, counters))), Words(), words);
        }
    }
}

void keyed_words(const RandomStream::Key& key, std::uint64_t first_group,
                 std::span<const std::uint32_t> rows, std::uint64_t flip, std::uint32_t* words) {
    if (has_wide_aes()) {
        keyed_words_with<true>(key, first_group, rows, flip, words);
    } else {
        keyed_words_with<false>(key, first_group, rows, flip, words);
    }
}

/// The scrambler is a bijection with the constants of MurmurHash3's finaliser.
void crossed_words(const std::uint32_t* of_row, const std::uint32_t* of_column,
                   std::span<const std::uint32_t> rows, std::uint32_t* words) {
    for (const std::uint32_t row : rows) {
        for (std::size_t i = 0; i < patch_width; i += lanes, words += lanes) {
            auto x = hn::Add(hn::Set(Words(), of_row[row]), hn::LoadU(Words(), of_column + i));
            x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), hn::Set(Words(), 0x85EBCA6B));
            x = hn::Mul(hn::Xor(x, hn::ShiftRight<13>(x)), hn::Set(Words(), 0xC2B2AE35));
            hn::StoreU(x, Words(), words);
        }
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(compare_words);
HWY_EXPORT(keyed_words);
HWY_EXPORT(crossed_words);

void compare_words(const std::uint32_t* words, std::span<const float> probability, Coin* coins) {
    HWY_DYNAMIC_DISPATCH(compare_words)(words, probability, coins);
}

void keyed_words(const RandomStream::Key& key, std::uint64_t first_group,
                 std::span<const std::uint32_t> rows, std::uint64_t flip, std::uint32_t* words) {
    HWY_DYNAMIC_DISPATCH(keyed_words)(key, first_group, rows, flip, words);
}

void crossed_words(const std::uint32_t* of_row, const std::uint32_t* of_column,
                   std::span<const std::uint32_t> rows, std::uint32_t* words) {
    HWY_DYNAMIC_DISPATCH(crossed_words)(of_row, of_column, rows, words);
}

}  // namespace coinsim
#endif
