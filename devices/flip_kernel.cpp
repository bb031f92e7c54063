#include <algorithm>
#include <bit>
#include <cstring>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/flip_kernel.hpp>
#include <coinsim/devices/region.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/devices/flip_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <coinsim/core/ars-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

using Bytes = hn::CappedTag<std::uint8_t, 32>;
using SignedBytes = hn::RebindToSigned<Bytes>;
using RowBytes = hn::FixedTag<std::uint8_t, patch_width>;
constexpr std::size_t lanes = hn::MaxLanes(Bytes());

/// The requested rows, side by side, so that the loop over them has no indirection.
struct GatheredRows {
    std::size_t cells;
    const std::uint8_t* counters;
    const std::uint8_t* leading;
    const Coin* certain;
};

HWY_INLINE GatheredRows gather(std::uint64_t first_group, const Thresholds& thresholds,
                               std::span<const std::uint32_t> rows) {
    thread_local Scratch<std::uint8_t> scratch;
    const std::size_t cells = rows.size() * patch_width;
    const std::size_t stride = round_up(cells, lanes);
    std::uint8_t* counters = scratch.reserve(3 * stride);
    std::uint8_t* leading = counters + stride;
    Coin* certain = leading + stride;
    const std::int8_t* all_leading = thresholds.leading.data();
    const Coin* all_certain = thresholds.certain.empty() ? nullptr : thresholds.certain.data();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::size_t row = rows[i];
        const std::uint64_t counter[2] = {first_group + row, 0};
        std::memcpy(counters + i * patch_width, counter, patch_width);
        std::memcpy(leading + i * patch_width, all_leading + row * patch_width, patch_width);
        if (all_certain != nullptr) {
            std::memcpy(certain + i * patch_width, all_certain + row * patch_width, patch_width);
        }
    }
    return {cells, counters, leading, certain};
}

/// Decides one vector of coins by the leading byte, and notes those that tie, one bit each.
template <bool Ties, bool WideAes>
HWY_INLINE void compare_vector(const Ars<WideAes>& ars, const GatheredRows rows, std::size_t cell,
                               Coin* coins, std::uint8_t* ties) {
    const SignedBytes signed_bytes;
    const auto uniform = hn::BitCast(signed_bytes, ars(hn::Load(Bytes(), rows.counters + cell)));
    const auto leading = hn::BitCast(signed_bytes, hn::Load(Bytes(), rows.leading + cell));
    auto below = hn::BitCast(Bytes(), hn::VecFromMask(signed_bytes, hn::Lt(uniform, leading)));
    if constexpr (Ties) {
        hn::StoreMaskBits(signed_bytes, hn::Eq(uniform, leading), ties + cell / 8);
    } else {
        below = hn::Or(below, hn::Load(Bytes(), rows.certain + cell));
    }
    hn::StoreU(below, Bytes(), coins + cell);
}

template <bool Ties, bool WideAes>
HWY_NOINLINE void compare_leading(const RandomStream::Key& key, const GatheredRows rows,
                                  const FlipRequest request, Coin* coins, std::uint8_t* ties) {
    const Ars<WideAes> keyed(key);
    for (std::size_t flip = 0; flip < request.flips; ++flip) {
        const Ars<WideAes> ars = keyed.at_step(request.first_flip + flip);
        HWY_UNROLL(4)
        for (std::size_t cell = 0; cell < rows.cells; cell += lanes) {
            compare_vector<Ties>(ars, rows, cell, coins, ties);
        }
        coins += rows.cells;
        ties += rows.cells / 8;
    }
}

/// Lists the set bits. One cell in 256 ties, so a branch for each would be mispredicted.
HWY_INLINE std::span<const std::uint32_t> list_ties(std::uint64_t* words, std::size_t count) {
    thread_local Scratch<std::uint32_t> scratch;
    std::uint32_t* queue = scratch.reserve(64 * count + 1);
    std::size_t end = 0;
    for (std::size_t word = 0; word < count; ++word) {
        queue[end] = word;
        end += words[word] != 0 ? 1 : 0;
    }
    for (std::size_t i = 0; i < end; ++i) {
        const std::uint32_t word = queue[i];
        const std::uint64_t bits = words[word];
        words[word] = bits & (bits - 1);
        queue[end] = word;
        end += (bits & (bits - 1)) != 0 ? 1 : 0;
        queue[i] = 64 * word + std::countr_zero(bits);
    }
    return {queue, end};
}

/// Draws 32 more bits for each tie, from a counter that also names the column.
HWY_INLINE void break_ties(const RandomStream::Key& key, std::uint64_t first_group,
                           const Thresholds& thresholds, const FlipRequest request,
                           std::span<const std::uint32_t> ties, Coin* coins) {
    const Ars<false, RowBytes> ars(key);
    const hn::Repartition<std::uint64_t, RowBytes> halves;
    const hn::Repartition<std::uint32_t, RowBytes> words;
    const auto row_count = static_cast<std::uint32_t>(request.rows.size());
    const float* probability = thresholds.probability.data();
    const std::int8_t* leading = thresholds.leading.data();
    for (const std::uint32_t tie : ties) {
        const std::uint64_t column = tie % patch_width;
        const auto line = static_cast<std::uint32_t>(tie / patch_width);
        const std::size_t row = request.rows[line % row_count];
        const auto counter =
            hn::InterleaveLower(hn::Set(halves, (first_group + row) | (column + 1) << 56),
                                hn::Set(halves, request.first_flip + line / row_count));
        const std::int64_t rest =
            hn::GetLane(hn::BitCast(words, ars(hn::BitCast(RowBytes(), counter))));
        const std::size_t cell = row * patch_width + column;
        const std::int64_t uniform = (std::int64_t{leading[cell] + 128} << 32) + rest;
        coins[tie] = uniform < static_cast<std::int64_t>(probability[cell] * 0x1p40F) ? heads : 0;
    }
}

template <bool WideAes>
void compare_with(const RandomStream::Key& key, std::uint64_t first_group,
                  const Thresholds& thresholds, const FlipRequest& request, Coin* coins) {
    const GatheredRows rows = gather(first_group, thresholds, request.rows);
    thread_local Scratch<std::uint64_t> scratch;
    const std::size_t count = rows.cells * request.flips;
    std::uint64_t* words = scratch.reserve(count / 64 + 2);
    auto* ties = reinterpret_cast<std::uint8_t*>(words);
    if (!thresholds.certain.empty()) {
        compare_leading<false, WideAes>(key, rows, request, coins, ties);
        return;
    }
    compare_leading<true, WideAes>(key, rows, request, coins, ties);
    std::memset(ties + count / 8, 0, sizeof(std::uint64_t));
    break_ties(key, first_group, thresholds, request, list_ties(words, ceil_div(count, 64)), coins);
}

void compare_uniforms(const RandomStream::Key& key, std::uint64_t first_group,
                      const Thresholds& thresholds, const FlipRequest& request, Coin* coins) {
    if (has_wide_aes()) {
        compare_with<true>(key, first_group, thresholds, request, coins);
    } else {
        compare_with<false>(key, first_group, thresholds, request, coins);
    }
}

template <class Tag>
HWY_INLINE void step_vector(Tag tag, const Coin* previous, const Coin* after_zero,
                            const Coin* after_one, Coin* next) {
    const auto was_one = hn::MaskFromVec(hn::LoadU(tag, previous));
    hn::StoreU(hn::IfThenElse(was_one, hn::LoadU(tag, after_one), hn::LoadU(tag, after_zero)), tag,
               next);
}

void step_chains(const Coin* previous, const Coin* after_zero, const Coin* after_one, Coin* next,
                 std::size_t count) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) {
        step_vector(Bytes(), previous + i, after_zero + i, after_one + i, next + i);
    }
    if (i < count) {
        step_vector(RowBytes(), previous + i, after_zero + i, after_one + i, next + i);
    }
}

/// Returns whether every probability is a multiple of 1/256.
bool split_leading(std::span<const float> probability, std::int8_t* leading) {
    const hn::CappedTag<float, patch_width> floats;
    const hn::RebindToSigned<decltype(floats)> integers;
    const hn::Rebind<std::int8_t, decltype(floats)> bytes;
    auto remainders = hn::Zero(floats);
    for (std::size_t i = 0; i < probability.size(); i += hn::Lanes(floats)) {
        const auto scaled = hn::Mul(hn::LoadU(floats, &probability[i]), hn::Set(floats, 256));
        const auto whole = hn::ConvertTo(integers, scaled);
        remainders = hn::Max(remainders, hn::Sub(scaled, hn::ConvertTo(floats, whole)));
        hn::StoreU(hn::DemoteTo(bytes, hn::Sub(whole, hn::Set(integers, 128))), bytes, leading + i);
    }
    return hn::AllTrue(floats, hn::Eq(remainders, hn::Zero(floats)));
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(compare_uniforms);
HWY_EXPORT(step_chains);
HWY_EXPORT(split_leading);

Thresholds::Thresholds(std::vector<float> probabilities)
    : probability(std::move(probabilities)), leading(probability.size()) {
    if (HWY_DYNAMIC_DISPATCH(split_leading)(probability, leading.data())) {
        certain.resize(probability.size());
        std::ranges::transform(probability, certain.begin(),
                               [](float p) -> Coin { return p == 1 ? heads : 0; });
    }
}

void compare_uniforms(const RandomStream::Key& key, std::uint64_t first_group,
                      const Thresholds& thresholds, const FlipRequest& request, Coin* coins) {
    HWY_DYNAMIC_DISPATCH(compare_uniforms)(key, first_group, thresholds, request, coins);
}

void step_chains(const Coin* previous, const Coin* after_zero, const Coin* after_one, Coin* next,
                 std::size_t count) {
    HWY_DYNAMIC_DISPATCH(step_chains)(previous, after_zero, after_one, next, count);
}

}  // namespace coinsim
#endif
