#include <algorithm>
#include <array>
#include <cstring>

#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/region.hpp>
#include <coinsim/models/crossbar/arithmetic/ternary_product_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/crossbar/arithmetic/ternary_product_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::CappedTag<std::int16_t, patch_width>;
using Words = hn::RepartitionToWide<Shorts>;
using Bytes = hn::Repartition<std::uint8_t, Shorts>;
constexpr std::size_t lanes = hn::MaxLanes(Shorts());
constexpr std::size_t vectors_together = 4;
/// A 16-bit sum takes half of the rows: 128 terms of at most 255.
constexpr std::size_t rows_between_widenings = 256;

// Highway 1.0 lacks these two operations.

/// Each lane is the sum of two products, of an unsigned and a signed byte.
HWY_INLINE hn::Vec<Shorts> pairwise_products(hn::Vec<Shorts> inputs, hn::Vec<Shorts> weights) {
#if HWY_TARGET == HWY_AVX2
    return {_mm256_maddubs_epi16(inputs.raw, weights.raw)};
#else
    const auto low = hn::Set(Shorts(), 0xFF);
    return hn::Add(hn::Mul(hn::And(inputs, low), hn::ShiftRight<8>(hn::ShiftLeft<8>(weights))),
                   hn::Mul(hn::And(hn::ShiftRight<8>(inputs), low), hn::ShiftRight<8>(weights)));
#endif
}

/// Eight values of each in turn. Negative ones become 0.
HWY_INLINE hn::Vec<Bytes> bytes_in_turn(hn::Vec<Shorts> first, hn::Vec<Shorts> second) {
#if HWY_TARGET == HWY_AVX2
    return {_mm256_packus_epi16(first.raw, second.raw)};
#else
    const hn::Half<Bytes> half;
    return hn::Combine(Bytes(), hn::DemoteTo(half, second), hn::DemoteTo(half, first));
#endif
}

/// The parts of one sign of four vectors, as [pair of vectors][eight rows][vector][row].
struct ByteVectors {
    std::uint8_t* values;
    std::size_t pair_stride;
    bool negative = false;
};

/// Returns whether there is a negative input. Vectors past the batch's last repeat it.
template <bool Negative>
HWY_INLINE bool take_bytes(const VectorBatch& batch, std::size_t first, const ByteVectors to) {
    const std::size_t rows = batch.rows;
    std::array<const std::int16_t*, vectors_together> from{};
    for (std::size_t i = 0; i < vectors_together; ++i) {
        from[i] = batch.inputs[std::min(first + i, batch.vectors - 1)];
    }
    const auto take = [&](std::size_t pair, std::size_t row) HWY_ATTR {
        const auto a = hn::LoadU(Shorts(), from[2 * pair] + row);
        const auto b = hn::LoadU(Shorts(), from[2 * pair + 1] + row);
        hn::Store(Negative ? bytes_in_turn(hn::Neg(a), hn::Neg(b)) : bytes_in_turn(a, b), Bytes(),
                  to.values + pair * to.pair_stride + 2 * row);
        return hn::Or(a, b);
    };
    auto any_bits = hn::Zero(Shorts());
    std::size_t row = 0;
    for (; row + lanes < rows; row += lanes) {
        any_bits = hn::Or(any_bits, hn::Or(take(0, row), take(1, row)));
    }
    const auto last = hn::Or(take(0, row), take(1, row));
    any_bits = hn::Or(any_bits, hn::IfThenElseZero(hn::FirstN(Shorts(), rows - row), last));
    return !hn::AllFalse(Shorts(), hn::Lt(any_bits, hn::Zero(Shorts())));
}

/// For `lanes` columns, over few enough rows for 16 bits. Each column has two of the sums.
HWY_INLINE void sum_quads(const std::uint8_t* inputs, std::size_t pair_stride, std::size_t rows,
                          const std::int16_t* quads,
                          hn::Vec<Shorts> (&sums)[2 * vectors_together]) {
    for (std::size_t row = 0; row < rows; row += 4, quads += 2 * patch_width) {
        const auto left = hn::LoadU(Shorts(), quads);
        const auto right = hn::LoadU(Shorts(), quads + lanes);
        const std::uint8_t* quad = inputs + 2 * row - row % 8;
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < vectors_together; ++i) {
            std::int32_t four = 0;
            std::memcpy(&four, quad + i / 2 * pair_stride + i % 2 * 8, sizeof four);
            const auto repeated = hn::BitCast(Shorts(), hn::Set(Words(), four));
            sums[2 * i] = hn::Add(sums[2 * i], pairwise_products(repeated, left));
            sums[2 * i + 1] = hn::Add(sums[2 * i + 1], pairwise_products(repeated, right));
        }
    }
}

/// The negative parts come second, and are taken off the sums of the positive parts.
HWY_INLINE void multiply_columns(const VectorBatch& batch, std::size_t first,
                                 const ByteVectors inputs, const std::int16_t* quads,
                                 std::size_t offset) {
    const hn::RebindToFloat<Words> floats;
    const auto sign = hn::Set(Shorts(), inputs.negative ? -1 : 1);
    for (std::size_t row = 0; row < batch.rows; row += rows_between_widenings) {
        hn::Vec<Shorts> sums[2 * vectors_together];
        std::fill_n(sums, 2 * vectors_together, hn::Zero(Shorts()));
        sum_quads(inputs.values + 2 * row, inputs.pair_stride,
                  std::min(rows_between_widenings, batch.rows - row), quads + row_quad_size(row, 1),
                  sums);
        const bool adds = inputs.negative || row > 0;
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < 2 * vectors_together; ++i) {
            if (first + i / 2 < batch.vectors) {
                float* out = batch.sums[first + i / 2] + offset + i % 2 * lanes / 2;
                auto spare = hn::Zero(Words());
                const auto wide =
                    hn::ReorderWidenMulAccumulate(Words(), sums[i], sign, hn::Zero(Words()), spare);
                const auto sum = hn::ConvertTo(floats, hn::RearrangeToOddPlusEven(wide, spare));
                hn::StoreU(adds ? hn::Add(sum, hn::LoadU(floats, out)) : sum, floats, out);
            }
        }
    }
}

HWY_NOINLINE void multiply_bytes(const VectorBatch& batch, std::size_t first,
                                 const ByteVectors inputs) {
    for (std::size_t matrix = 0; matrix < batch.matrices; ++matrix) {
        for (std::size_t column = 0; column < batch.strips * patch_width; column += lanes) {
            const std::int16_t* quads = batch.packed + matrix * batch.packed_stride +
                                        row_quad_size(batch.rows, column / patch_width) +
                                        2 * (column % patch_width);
            multiply_columns(batch, first, inputs, quads, matrix * batch.sums_stride + column);
        }
    }
}

}  // namespace

void pack_row_quads(const StripOfMatrix& strip, std::int16_t* packed) {
    const hn::FixedTag<std::uint8_t, patch_width> bytes;
    const auto* from = reinterpret_cast<const std::uint8_t*>(strip.values);
    auto* to = reinterpret_cast<std::uint8_t*>(packed + row_quad_size(strip.rows, strip.index));
    const auto line = [&](std::size_t row) HWY_ATTR {
        return row < strip.rows ? hn::LoadU(bytes, from + row * patch_width) : hn::Zero(bytes);
    };
    for (std::size_t row = 0; row < strip.rows; row += 4) {
        hn::StoreInterleaved4(line(row), line(row + 1), line(row + 2), line(row + 3), bytes,
                              to + row * patch_width);
    }
}

void ternary_product(const VectorBatch& batch) {
    thread_local Scratch<std::uint8_t> scratch;
    const std::size_t stride = 2 * round_up(batch.rows, patch_width);
    std::uint8_t* values = scratch.reserve(vectors_together / 2 * stride);
    for (std::size_t first = 0; first < batch.vectors; first += vectors_together) {
        const bool any_negative = take_bytes<false>(batch, first, {values, stride});
        multiply_bytes(batch, first, {values, stride});
        if (any_negative) {
            take_bytes<true>(batch, first, {values, stride});
            multiply_bytes(batch, first, {values, stride, true});
        }
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(pack_row_quads);
HWY_EXPORT(ternary_product);

void pack_row_quads(const StripOfMatrix& strip, std::int16_t* packed) {
    HWY_DYNAMIC_DISPATCH(pack_row_quads)(strip, packed);
}

void ternary_product(const VectorBatch& batch) {
    HWY_DYNAMIC_DISPATCH(ternary_product)(batch);
}

}  // namespace coinsim
#endif
