#include <algorithm>
#include <array>
#include <limits>

#include <coinsim/core/integers.hpp>
#include <coinsim/models/crossbar/arithmetic/activation_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/crossbar/arithmetic/activation_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
using Words = hn::RebindToSigned<Floats>;
using Shorts = hn::Repartition<std::int16_t, Words>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

/// Adding this leaves the nearest integer in the low bits of a float.
constexpr float rounding_offset = 0x1.8p23F;

HWY_INLINE hn::Vec<Words> offset_round(hn::Vec<Floats> values, float limit) {
    const auto bounded =
        hn::Min(hn::Max(values, hn::Set(Floats(), -limit)), hn::Set(Floats(), limit));
    return hn::BitCast(Words(), hn::Add(bounded, hn::Set(Floats(), rounding_offset)));
}

/// The nearest integer within ±limit. Each lane of `clipped` counts those that lay beyond.
HWY_INLINE hn::Vec<Words> round_within(hn::Vec<Floats> values, float limit,
                                       hn::Vec<Words>& clipped) {
    const auto beyond = hn::Gt(hn::Abs(values), hn::Set(Floats(), limit + 0.5F));
    clipped = hn::Sub(clipped, hn::BitCast(Words(), hn::VecFromMask(Floats(), beyond)));
    return hn::Sub(offset_round(values, limit),
                   hn::BitCast(Words(), hn::Set(Floats(), rounding_offset)));
}

HWY_INLINE hn::Vec<Shorts> low_halves(hn::Vec<Words> first, hn::Vec<Words> second) {
    return hn::ConcatEven(Shorts(), hn::BitCast(Shorts(), second), hn::BitCast(Shorts(), first));
}

HWY_INLINE hn::Vec<Words> digit_of(hn::Vec<Words> code, int shift, int bits) {
    const auto digit =
        hn::And(hn::ShiftRightSame(hn::Abs(code), shift), hn::Set(Words(), (1 << bits) - 1));
    return hn::IfThenElse(hn::Lt(code, hn::Zero(Words())), hn::Neg(digit), digit);
}

/// The nearest integers, saturating. AVX2 does it in half the steps that Highway 1.0 needs.
HWY_INLINE hn::Vec<Shorts> nearest_shorts(hn::Vec<Floats> low, hn::Vec<Floats> high) {
    constexpr float limit = 32767;
#if HWY_TARGET == HWY_AVX2
    const auto nearest = [](hn::Vec<Floats> values) HWY_ATTR {
        return _mm256_cvtps_epi32(hn::Min(values, hn::Set(Floats(), limit)).raw);
    };
    return {_mm256_permute4x64_epi64(_mm256_packs_epi32(nearest(low), nearest(high)), 0xD8)};
#else
    return low_halves(offset_round(low, limit), offset_round(high, limit));
#endif
}

/// A single digit is clipped in 16 bits, where a vector holds twice as many. Returns −1 for each
/// value that was not clipped, and else 0.
HWY_INLINE hn::Vec<Shorts> store_digit(hn::Vec<Floats> low, hn::Vec<Floats> high,
                                       std::int32_t levels, std::int16_t* codes) {
    const auto top = hn::Set(Shorts(), static_cast<std::int16_t>(levels));
    const auto code = nearest_shorts(low, high);
    const auto kept = hn::Min(hn::Max(code, hn::Neg(top)), top);
    hn::StoreU(kept, Shorts(), codes);
    return hn::VecFromMask(Shorts(), hn::Eq(code, kept));
}

HWY_INLINE hn::Vec<Shorts> store_digits(hn::Vec<Floats> low, hn::Vec<Floats> high,
                                        const Quantiser& quantiser, std::int16_t* codes) {
    const auto limit = static_cast<float>(quantiser.levels);
    auto first_kept = hn::Set(Words(), -1);
    auto second_kept = first_kept;
    const auto first = round_within(low, limit, first_kept);
    const auto second = round_within(high, limit, second_kept);
    const int bits = quantiser.digit_bits;
    for (int digit = 0; digit < static_cast<int>(quantiser.digits); ++digit) {
        hn::StoreU(
            low_halves(digit_of(first, digit * bits, bits), digit_of(second, digit * bits, bits)),
            Shorts(), codes + digit * quantiser.digit_stride);
    }
    return low_halves(first_kept, second_kept);
}

/// From place 16 − n on, it masks all but n values.
constexpr auto leading_ones = [] {
    std::array<std::int32_t, 2 * piece_rows> masks{};
    std::fill_n(masks.begin(), piece_rows, -1);
    return masks;
}();

/// What spills past a short piece is overwritten by the next.
template <bool OneDigit, bool WholePieces>
HWY_NOINLINE std::uint32_t quantise_vectors(const Quantiser quantiser, const float* values,
                                            std::int16_t* codes) {
    const auto steps =
        static_cast<std::int16_t>(quantiser.pieces.size() * piece_rows / (2 * lanes));
    auto total = hn::Zero(Words());
    auto spare = total;
    for (const std::size_t start : quantiser.vector_starts) {
        auto clipped = hn::Set(Shorts(), steps);
        std::size_t first_row = 0;
        for (const VectorPiece& piece : quantiser.pieces) {
            const float* from = values + start + piece.start;
            const float* gain = quantiser.gain + first_row;
            const std::int32_t* kept = &leading_ones[piece_rows - piece.rows];
            const auto scaled = [&](std::size_t i) HWY_ATTR {
                const auto value =
                    hn::Mul(hn::LoadU(Floats(), from + i), hn::LoadU(Floats(), gain + i));
                return WholePieces
                           ? value
                           : hn::And(value, hn::BitCast(Floats(), hn::LoadU(Words(), kept + i)));
            };
            for (std::size_t i = 0; i < piece_rows; i += 2 * lanes) {
                std::int16_t* to = codes + first_row + i;
                clipped = hn::Add(
                    clipped, OneDigit
                                 ? store_digit(scaled(i), scaled(i + lanes), quantiser.levels, to)
                                 : store_digits(scaled(i), scaled(i + lanes), quantiser, to));
            }
            first_row += WholePieces ? piece_rows : piece.rows;
        }
        total = hn::ReorderWidenMulAccumulate(Words(), clipped, hn::Set(Shorts(), 1), total, spare);
        codes += quantiser.vector_stride;
    }
    return hn::GetLane(hn::SumOfLanes(Words(), hn::RearrangeToOddPlusEven(total, spare)));
}

}  // namespace

std::uint32_t quantise(const Quantiser& quantiser, const float* values, std::int16_t* codes) {
    if (quantiser.digits > 1) {
        return quantise_vectors<false, false>(quantiser, values, codes);
    }
    return quantiser.pieces.back().rows == piece_rows
               ? quantise_vectors<true, true>(quantiser, values, codes)
               : quantise_vectors<true, false>(quantiser, values, codes);
}

void activate(const Neurons& shared, const float* sums, std::size_t vectors, float* output) {
    const Neurons neurons = shared;
    const auto floor = hn::Set(Floats(), neurons.relu ? 0 : std::numeric_limits<float>::lowest());
    const float* end = output + vectors * neurons.columns;
    for (; output < end; sums += neurons.stride, output += neurons.columns) {
        for (std::size_t column = 0; column < neurons.columns; column += lanes) {
            const auto scaled = hn::Mul(hn::LoadU(Floats(), sums + column),
                                        hn::LoadU(Floats(), neurons.gain + column));
            const auto value =
                hn::Max(hn::Add(scaled, hn::LoadU(Floats(), neurons.bias + column)), floor);
            // What spills past a vector's last column is overwritten by the next vector.
            if (static_cast<std::size_t>(end - output) >= column + lanes) {
                hn::StoreU(value, Floats(), output + column);
            } else {
                HWY_ALIGN float last[lanes];
                hn::Store(value, Floats(), last);
                std::copy_n(last, std::min(lanes, neurons.columns - column), output + column);
            }
        }
    }
}

std::uint32_t convert(float* values, std::size_t count, float step, float levels) {
    std::fill(values + count, values + round_up(count, 16), 0.0F);
    auto clipped = hn::Zero(Words());
    for (std::size_t i = 0; i < count; i += lanes) {
        const auto scaled = hn::Mul(hn::LoadU(Floats(), values + i), hn::Set(Floats(), 1 / step));
        const auto code = hn::ConvertTo(Floats(), round_within(scaled, levels, clipped));
        hn::StoreU(hn::Mul(code, hn::Set(Floats(), step)), Floats(), values + i);
    }
    return hn::GetLane(hn::SumOfLanes(Words(), clipped));
}

void add_scaled(const float* values, float scale, float* total, std::size_t count) {
    for (std::size_t i = 0; i < count; i += lanes) {
        const auto scaled = hn::Mul(hn::LoadU(Floats(), values + i), hn::Set(Floats(), scale));
        hn::StoreU(hn::Add(hn::LoadU(Floats(), total + i), scaled), Floats(), total + i);
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(quantise);
HWY_EXPORT(activate);
HWY_EXPORT(convert);
HWY_EXPORT(add_scaled);

std::uint32_t quantise(const Quantiser& quantiser, const float* values, std::int16_t* codes) {
    return HWY_DYNAMIC_DISPATCH(quantise)(quantiser, values, codes);
}

void activate(const Neurons& neurons, const float* sums, std::size_t vectors, float* output) {
    HWY_DYNAMIC_DISPATCH(activate)(neurons, sums, vectors, output);
}

std::uint32_t convert(float* values, std::size_t count, float step, float levels) {
    return HWY_DYNAMIC_DISPATCH(convert)(values, count, step, levels);
}

void add_scaled(const float* values, float scale, float* total, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(add_scaled)(values, scale, total, count);
}

}  // namespace coinsim
#endif
