#include <algorithm>
#include <cstring>

#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/flip_kernel.hpp>
#include <coinsim/devices/region.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/devices/flip_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <coinsim/core/ars-inl.hpp>
#include <coinsim/core/nonzero-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

using Bytes = hn::CappedTag<std::uint8_t, 32>;
using RowBytes = hn::FixedTag<std::uint8_t, patch_width>;
constexpr std::size_t lanes = hn::MaxLanes(Bytes());

/// Everything about a request that its rows and flips share.
struct Comparison {
    const RandomStream::Key& key;
    std::uint64_t first_group;
    const Thresholds& thresholds;
    std::size_t flip_stride;
};

/// The 16 bytes of one row, or of two side by side.
template <class Tag, class T>
HWY_INLINE hn::Vec<Tag> load_rows(Tag tag, const T* cells, const std::uint32_t* rows) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(cells);
    const auto first = hn::LoadU(RowBytes(), bytes + rows[0] * patch_width);
    if constexpr (hn::MaxLanes(Tag()) == patch_width) {
        return first;
    } else {
        return hn::Combine(tag, hn::LoadU(RowBytes(), bytes + rows[1] * patch_width), first);
    }
}

/// Each row's number, as the low bits of its own 128.
template <class Tag>
HWY_INLINE hn::Vec<Tag> spread_rows(Tag tag, const std::uint32_t* rows) {
    constexpr std::uint8_t clear = 0x80;
    HWY_ALIGN static constexpr std::uint8_t places[32] = {
        0,     1,     2,     3,     clear, clear, clear, clear, clear, clear, clear,
        clear, clear, clear, clear, clear, 4,     5,     6,     7,     clear, clear,
        clear, clear, clear, clear, clear, clear, clear, clear, clear, clear};
    std::uint64_t numbers = 0;
    std::memcpy(&numbers, rows, hn::MaxLanes(tag) / patch_width * sizeof *rows);
    const auto repeated = hn::BitCast(tag, hn::Set(hn::Repartition<std::uint64_t, Tag>(), numbers));
    return hn::TableLookupBytesOr0(repeated, hn::Load(tag, places));
}

/// Decides coins by their leading byte, and notes those that tie: one word for each vector and
/// flip. The flips of a vector run side by side, to hide the latency of AES.
template <class Tag, std::size_t Flips, bool Ties, bool WideAes>
HWY_NOINLINE void compare_leading(const Comparison& shared, std::span<const std::uint32_t> rows,
                                  std::uint64_t first_flip, Coin* coins, std::uint32_t* ties) {
    const hn::RebindToSigned<Tag> signed_bytes;
    const hn::Repartition<std::uint64_t, Tag> halves;
    const Ars<WideAes, Tag> ars(shared.key);
    const auto first_group = hn::OddEven(hn::Zero(halves), hn::Set(halves, shared.first_group));
    hn::Vec<Tag> flip_parts[Flips];
    for (std::size_t flip = 0; flip < Flips; ++flip) {
        const auto upper = hn::OddEven(hn::Set(halves, first_flip + flip), hn::Zero(halves));
        flip_parts[flip] =
            hn::Xor(ars.first_round(hn::BitCast(Tag(), upper)), ars.first_round(hn::Zero(Tag())));
    }
    const std::int8_t* all_leading = shared.thresholds.leading.data();
    const Coin* all_certain = shared.thresholds.certain.data();
    const std::size_t flip_stride = shared.flip_stride;
    for (std::size_t i = 0; i < rows.size(); i += hn::Lanes(Tag()) / patch_width, ties += Flips) {
        const auto leading = hn::BitCast(signed_bytes, load_rows(Tag(), all_leading, &rows[i]));
        const auto certain = Ties ? hn::Zero(Tag()) : load_rows(Tag(), all_certain, &rows[i]);
        const auto lower = hn::Add(first_group, hn::BitCast(halves, spread_rows(Tag(), &rows[i])));
        const auto row_part = ars.first_round(hn::BitCast(Tag(), lower));
        hn::Vec<Tag> uniforms[Flips];
        HWY_UNROLL(8)
        for (std::size_t flip = 0; flip < Flips; ++flip) {
            uniforms[flip] = hn::Xor(row_part, flip_parts[flip]);
        }
        ars.later_rounds(uniforms);
        HWY_UNROLL(8)
        for (std::size_t flip = 0; flip < Flips; ++flip) {
            const auto uniform = hn::BitCast(signed_bytes, uniforms[flip]);
            const auto below =
                hn::BitCast(Tag(), hn::VecFromMask(signed_bytes, hn::Lt(uniform, leading)));
            hn::StoreU(hn::Or(below, certain), Tag(), coins + flip * flip_stride + i * patch_width);
            if constexpr (Ties) {
                std::uint64_t bits = 0;
                hn::StoreMaskBits(signed_bytes, hn::Eq(uniform, leading),
                                  reinterpret_cast<std::uint8_t*>(&bits));
                ties[flip] = static_cast<std::uint32_t>(bits);
            }
        }
    }
}

/// Draws more bits for each tie, from a counter that also names the column. One cell in 256 ties,
/// so the ties are listed first: a branch for each vector would be mispredicted.
template <std::size_t RowsPerWord, std::size_t Flips>
HWY_NOINLINE void break_ties(const Comparison& shared, const std::uint32_t* rows,
                             std::uint64_t first_flip, std::span<std::uint32_t> ties, Coin* coins) {
    const Ars<false, RowBytes> ars(shared.key);
    const hn::Repartition<std::uint64_t, RowBytes> halves;
    const hn::Repartition<std::uint32_t, RowBytes> words;
    const std::uint32_t* remainder = shared.thresholds.remainder.data();
    const std::uint64_t first_group = shared.first_group + (1ULL << 56);
    const std::size_t flip_stride = shared.flip_stride;
    std::uint32_t* places = ties.data() + ties.size();
    for (const std::size_t word :
         std::span(places, places_of_nonzero(ties.data(), ties.size(), places))) {
        const std::size_t flip = word % Flips;
        std::uint32_t bits = ties[word];
        do {
            const std::size_t cell =
                word / Flips * RowsPerWord * patch_width + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits);
            const std::uint64_t row = rows[cell / patch_width];
            const std::uint64_t column = cell % patch_width;
            const auto counter =
                hn::InterleaveLower(hn::Set(halves, first_group + row + (column << 56)),
                                    hn::Set(halves, first_flip + flip));
            const std::uint32_t rest =
                hn::GetLane(hn::BitCast(words, ars(hn::BitCast(RowBytes(), counter))));
            coins[flip * flip_stride + cell] =
                rest / 2 < remainder[row * patch_width + column] ? heads : 0;
            bits &= bits - 1;
        } while (bits != 0);
    }
}

template <class Tag, std::size_t Flips, bool WideAes>
HWY_INLINE void compare_flips(const Comparison& shared, FlipRequest& left, Coin*& coins,
                              std::uint32_t* ties) {
    constexpr std::size_t rows_per_vector = hn::MaxLanes(Tag()) / patch_width;
    for (; left.flips >= Flips; left.flips -= Flips, left.first_flip += Flips) {
        if (shared.thresholds.certain.empty()) {
            compare_leading<Tag, Flips, true, WideAes>(shared, left.rows, left.first_flip, coins,
                                                       ties);
            break_ties<rows_per_vector, Flips>(shared, left.rows.data(), left.first_flip,
                                               {ties, left.rows.size() / rows_per_vector * Flips},
                                               coins);
        } else {
            compare_leading<Tag, Flips, false, WideAes>(shared, left.rows, left.first_flip, coins,
                                                        ties);
        }
        coins += Flips * shared.flip_stride;
    }
}

template <class Tag, bool WideAes>
HWY_NOINLINE void compare_rows(const Comparison& shared, std::span<const std::uint32_t> rows,
                               std::uint64_t first_flip, std::size_t flips, Coin* coins) {
    FlipRequest request{rows, first_flip, flips};
    constexpr std::size_t flips_together = 8;
    thread_local Scratch<std::uint32_t> scratch;
    if (!request.rows.empty()) {
        std::uint32_t* ties = scratch.reserve(2 * flips_together * request.rows.size());
        compare_flips<Tag, flips_together, WideAes>(shared, request, coins, ties);
        compare_flips<Tag, 4, WideAes>(shared, request, coins, ties);
        compare_flips<Tag, 1, WideAes>(shared, request, coins, ties);
    }
}

void compare_uniforms(const RandomStream::Key& key, std::uint64_t first_group,
                      const Thresholds& thresholds, const FlipRequest& request, Coin* coins) {
    const Comparison shared{key, first_group, thresholds, request.rows.size() * patch_width};
    const std::size_t whole = request.rows.size() - request.rows.size() % (lanes / patch_width);
    const auto vectors = request.rows.first(whole);
    if (has_wide_aes()) {
        compare_rows<Bytes, true>(shared, vectors, request.first_flip, request.flips, coins);
    } else {
        compare_rows<Bytes, false>(shared, vectors, request.first_flip, request.flips, coins);
    }
    compare_rows<RowBytes, false>(shared, request.rows.subspan(whole), request.first_flip,
                                  request.flips, coins + whole * patch_width);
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
bool split_probabilities(std::span<const float> probability, std::int8_t* leading,
                         std::uint32_t* remainder) {
    const hn::CappedTag<float, patch_width> floats;
    const hn::RebindToSigned<decltype(floats)> integers;
    const hn::RebindToUnsigned<decltype(floats)> words;
    const hn::Rebind<std::int8_t, decltype(floats)> bytes;
    auto any_fraction = hn::Zero(integers);
    for (std::size_t i = 0; i < probability.size(); i += hn::Lanes(floats)) {
        const auto scaled = hn::Mul(hn::LoadU(floats, &probability[i]), hn::Set(floats, 256));
        const auto whole = hn::ConvertTo(integers, scaled);
        const auto fraction = hn::Sub(scaled, hn::ConvertTo(floats, whole));
        const auto fixed = hn::ConvertTo(integers, hn::Mul(fraction, hn::Set(floats, 0x1p31F)));
        any_fraction = hn::Or(any_fraction, fixed);
        // For p = 1 the leading byte saturates, and the bit that it loses becomes 2^31.
        const auto carry = hn::ShiftLeft<31>(hn::ShiftRight<8>(whole));
        hn::StoreU(hn::DemoteTo(bytes, hn::Sub(whole, hn::Set(integers, 128))), bytes, leading + i);
        hn::StoreU(hn::BitCast(words, hn::Or(fixed, carry)), words, remainder + i);
    }
    return hn::AllTrue(integers, hn::Eq(any_fraction, hn::Zero(integers)));
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(compare_uniforms);
HWY_EXPORT(step_chains);
HWY_EXPORT(split_probabilities);

Thresholds::Thresholds(std::span<const float> probability)
    : leading(probability.size()), remainder(probability.size()) {
    if (HWY_DYNAMIC_DISPATCH(split_probabilities)(probability, leading.data(), remainder.data())) {
        certain.resize(probability.size());
        std::ranges::transform(remainder, certain.begin(),
                               [](std::uint32_t rest) -> Coin { return rest != 0 ? heads : 0; });
        remainder = std::vector<std::uint32_t>();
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
