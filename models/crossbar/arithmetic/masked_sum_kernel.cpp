#include <algorithm>

#include <coinsim/devices/region.hpp>
#include <coinsim/models/crossbar/arithmetic/masked_sum_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/crossbar/arithmetic/masked_sum_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <coinsim/core/nonzero-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {
namespace {

using Shorts = hn::CappedTag<std::int16_t, patch_width>;
using Words = hn::RepartitionToWide<Shorts>;
constexpr std::size_t lanes = hn::MaxLanes(Shorts());

HWY_INLINE hn::Vec<Shorts> load_widened(const void* bytes) {
    return hn::PromoteTo(Shorts(), hn::LoadU(hn::Rebind<std::int8_t, Shorts>(),
                                             static_cast<const std::int8_t*>(bytes)));
}

/// Sums listed rows from `begin` to `end`, which must be few enough for 16 bits.
template <std::size_t Flips, bool Replicated>
HWY_NOINLINE void sum_narrow(const MaskedSums& job, std::size_t begin, std::size_t end,
                             const Coin* coins, const std::int8_t* weights,
                             const std::int16_t* inputs, std::int16_t* sums) {
    const std::size_t flip_stride = job.rows.size() * patch_width;
    const auto first_row = static_cast<std::uint32_t>(job.first_row);
    const auto replicas = static_cast<std::uint32_t>(job.replicas);
    hn::Vec<Shorts> totals[Flips];
    HWY_UNROLL(8)
    for (std::size_t flip = 0; flip < Flips; ++flip) {
        totals[flip] = hn::Zero(Shorts());
    }
    coins += begin * patch_width;
    for (const std::uint32_t row : job.rows.subspan(begin, end - begin)) {
        const std::int16_t input =
            inputs[Replicated ? (first_row + row) / replicas : job.first_row + row];
        const auto term =
            hn::Mul(load_widened(weights + row * patch_width), hn::Set(Shorts(), input));
        HWY_UNROLL(8)
        for (std::size_t flip = 0; flip < Flips; ++flip) {
            totals[flip] =
                hn::Add(totals[flip], hn::And(load_widened(coins + flip * flip_stride), term));
        }
        coins += patch_width;
    }
    HWY_UNROLL(8)
    for (std::size_t flip = 0; flip < Flips; ++flip) {
        hn::Store(totals[flip], Shorts(), sums + flip * lanes);
    }
}

/// Widens the sums before they could overflow.
template <std::size_t Flips, bool Replicated>
HWY_INLINE void sum_columns(const MaskedSums& job, const Coin* coins, const std::int8_t* weights,
                            const std::int16_t* inputs, float* sums) {
    const hn::RebindToFloat<Words> floats;
    const hn::Rebind<std::int16_t, Words> half;
    const std::size_t safe_rows = 32767 / job.largest_term;
    HWY_ALIGN std::int16_t narrow[Flips * lanes];
    hn::Vec<Words> wide[2 * Flips];
    std::fill_n(wide, 2 * Flips, hn::Zero(Words()));
    for (std::size_t begin = job.begin; begin < job.end; begin += safe_rows) {
        sum_narrow<Flips, Replicated>(job, begin, std::min(job.end, begin + safe_rows), coins,
                                      weights, inputs, narrow);
        for (std::size_t i = 0; i < 2 * Flips; ++i) {
            wide[i] =
                hn::Add(wide[i], hn::PromoteTo(Words(), hn::Load(half, narrow + i * lanes / 2)));
        }
    }
    for (std::size_t i = 0; i < 2 * Flips; ++i) {
        hn::StoreU(hn::ConvertTo(floats, wide[i]), floats,
                   sums + i / 2 * job.sums_stride + i % 2 * lanes / 2);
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

}  // namespace

void masked_sums(const MaskedSums& job, const std::int16_t* inputs, float* sums) {
    std::size_t flip = 0;
    sum_flips<masked_sum_flips>(job, flip, inputs, sums);
    sum_flips<4>(job, flip, inputs, sums);
    sum_flips<1>(job, flip, inputs, sums);
}

std::size_t list_nonzero(const std::int16_t* values, std::size_t count, std::uint32_t* places) {
    return places_of_nonzero(values, count, places);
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
