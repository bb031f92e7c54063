#include <algorithm>
#include <array>

#include <coinsim/devices/region.hpp>
#include <coinsim/models/crossbar/arithmetic/masked_sum_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/crossbar/arithmetic/masked_sum_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::CappedTag<std::int16_t, patch_width>;
using Words = hn::RepartitionToWide<Shorts>;
constexpr std::size_t lanes = hn::MaxLanes(Shorts());

HWY_INLINE hn::Vec<Shorts> load_widened(const void* bytes) {
    return hn::PromoteTo(Shorts(), hn::LoadU(hn::Rebind<std::int8_t, Shorts>(),
                                             static_cast<const std::int8_t*>(bytes)));
}

/// Sums in 16 bits, and widens before that could overflow.
template <std::size_t Flips, bool Replicated>
HWY_INLINE void sum_columns(const MaskedSums& job, const Coin* coins, const std::int8_t* weights,
                            const std::int16_t* inputs, float* sums) {
    const hn::RebindToFloat<Words> floats;
    const hn::Half<Shorts> half;
    const std::size_t flip_stride = job.rows.size() * patch_width;
    const std::size_t safe_rows = 32767 / job.largest_term;
    const std::uint32_t* rows = job.rows.data();
    const auto first_row = static_cast<std::uint32_t>(job.first_row);
    const auto replicas = static_cast<std::uint32_t>(job.replicas);
    hn::Vec<Words> wide[Flips][2];
    std::fill_n(&wide[0][0], 2 * Flips, hn::Zero(Words()));
    for (std::size_t begin = job.begin; begin < job.end; begin += safe_rows) {
        hn::Vec<Shorts> narrow[Flips];
        std::fill_n(narrow, Flips, hn::Zero(Shorts()));
        for (std::size_t i = begin, end = std::min(job.end, begin + safe_rows); i < end; ++i) {
            const std::uint32_t row = rows[i];
            const std::int16_t input =
                inputs[Replicated ? (first_row + row) / replicas : first_row + row];
            const auto term =
                hn::Mul(load_widened(weights + row * patch_width), hn::Set(Shorts(), input));
            HWY_UNROLL(8)
            for (std::size_t flip = 0; flip < Flips; ++flip) {
                const auto mask = load_widened(coins + flip * flip_stride + i * patch_width);
                narrow[flip] = hn::Add(narrow[flip], hn::And(mask, term));
            }
        }
        HWY_UNROLL(8)
        for (std::size_t flip = 0; flip < Flips; ++flip) {
            wide[flip][0] =
                hn::Add(wide[flip][0], hn::PromoteTo(Words(), hn::LowerHalf(half, narrow[flip])));
            wide[flip][1] =
                hn::Add(wide[flip][1], hn::PromoteTo(Words(), hn::UpperHalf(half, narrow[flip])));
        }
    }
    for (std::size_t flip = 0; flip < Flips; ++flip, sums += job.sums_stride) {
        hn::StoreU(hn::ConvertTo(floats, wide[flip][0]), floats, sums);
        hn::StoreU(hn::ConvertTo(floats, wide[flip][1]), floats, sums + lanes / 2);
    }
}

template <std::size_t Flips>
HWY_INLINE void sum_flips(const MaskedSums& job, std::size_t& flip, const std::int16_t* inputs,
                          float* sums) {
    for (; flip + Flips <= job.flips; flip += Flips) {
        for (std::size_t column = 0; column < patch_width; column += lanes) {
            const Coin* coins = job.coins + flip * job.rows.size() * patch_width + column;
            float* out = sums + flip * job.sums_stride + column;
            if (job.replicas == 1) {
                sum_columns<Flips, false>(job, coins, job.weights + column, inputs, out);
            } else {
                sum_columns<Flips, true>(job, coins, job.weights + column, inputs, out);
            }
        }
    }
}

/// For each byte, the places of its set bits.
constexpr auto places_of_bits = [] {
    std::array<std::array<std::uint32_t, 8>, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        for (std::uint32_t place = 0, count = 0; place < 8; ++place) {
            if ((bits >> place & 1) != 0) {
                table[bits][count++] = place;
            }
        }
    }
    return table;
}();

}  // namespace

void masked_sums(const MaskedSums& job, const std::int16_t* inputs, float* sums) {
    std::size_t flip = 0;
    sum_flips<masked_sum_flips>(job, flip, inputs, sums);
    sum_flips<4>(job, flip, inputs, sums);
    sum_flips<1>(job, flip, inputs, sums);
}

std::size_t list_nonzero(const std::int16_t* values, std::size_t count, std::uint32_t* places) {
    const hn::FixedTag<std::int16_t, 8> eight;
    const hn::CappedTag<std::uint32_t, 8> indices;
    std::size_t found = 0;
    std::uint32_t place = 0;
    for (; place + 8 <= count; place += 8) {
        std::uint8_t bits[8];
        hn::StoreMaskBits(eight, hn::Ne(hn::LoadU(eight, values + place), hn::Zero(eight)), bits);
        for (std::size_t i = 0; i < 8; i += hn::Lanes(indices)) {
            hn::StoreU(
                hn::Add(hn::LoadU(indices, &places_of_bits[bits[0]][i]), hn::Set(indices, place)),
                indices, places + found + i);
        }
        found += hwy::PopCount(bits[0]);
    }
    for (; place < count; ++place) {
        places[found] = place;
        found += values[place] != 0 ? 1 : 0;
    }
    return found;
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(masked_sums);
HWY_EXPORT(list_nonzero);

void masked_sums(const MaskedSums& job, const std::int16_t* inputs, float* sums) {
    HWY_DYNAMIC_DISPATCH(masked_sums)(job, inputs, sums);
}

std::size_t list_nonzero(const std::int16_t* values, std::size_t count, std::uint32_t* places) {
    return HWY_DYNAMIC_DISPATCH(list_nonzero)(values, count, places);
}

}  // namespace coinsim
#endif
