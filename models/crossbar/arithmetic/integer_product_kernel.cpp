#include <algorithm>
#include <cstring>

#include <coinsim/devices/region.hpp>
#include <coinsim/models/crossbar/arithmetic/integer_product_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/crossbar/arithmetic/integer_product_kernel.cpp"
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

/// `lanes` columns, for `Vectors` vectors from `first` on.
template <std::size_t Vectors>
HWY_INLINE void multiply_columns(const VectorBatch& batch, std::size_t first,
                                 const std::int16_t* pairs, std::size_t offset) {
    const hn::RebindToFloat<Words> floats;
    hn::Vec<Words> sums[Vectors][2];
    hn::Vec<Words> spare[Vectors][2];
    std::fill_n(&sums[0][0], 2 * Vectors, hn::Zero(Words()));
    std::fill_n(&spare[0][0], 2 * Vectors, hn::Zero(Words()));
    for (std::size_t row = 0; row < batch.rows; row += 2, pairs += 2 * patch_width) {
        const auto left = hn::LoadU(Shorts(), pairs);
        const auto right = hn::LoadU(Shorts(), pairs + lanes);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Vectors; ++i) {
            std::int32_t pair = 0;
            std::memcpy(&pair, batch.inputs[first + i] + row, sizeof pair);
            const auto inputs = hn::BitCast(Shorts(), hn::Set(Words(), pair));
            sums[i][0] =
                hn::ReorderWidenMulAccumulate(Words(), left, inputs, sums[i][0], spare[i][0]);
            sums[i][1] =
                hn::ReorderWidenMulAccumulate(Words(), right, inputs, sums[i][1], spare[i][1]);
        }
    }
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Vectors; ++i) {
        float* out = batch.sums[first + i] + offset;
        hn::StoreU(hn::ConvertTo(floats, hn::RearrangeToOddPlusEven(sums[i][0], spare[i][0])),
                   floats, out);
        hn::StoreU(hn::ConvertTo(floats, hn::RearrangeToOddPlusEven(sums[i][1], spare[i][1])),
                   floats, out + lanes / 2);
    }
}

}  // namespace

void pack_row_pairs(const StripOfMatrix& strip, std::size_t replicas, std::int16_t* packed) {
    const hn::Rebind<std::int8_t, Shorts> bytes;
    packed += row_pair_size(strip.rows, strip.index);
    for (std::size_t row = 0; row < strip.rows; row += 2, packed += 2 * patch_width) {
        for (std::size_t column = 0; column < patch_width; column += lanes) {
            hn::Vec<Shorts> pair[2] = {hn::Zero(Shorts()), hn::Zero(Shorts())};
            for (std::size_t i = 0; i < std::min<std::size_t>(2, strip.rows - row); ++i) {
                const std::int8_t* values =
                    strip.values + (row + i) * replicas * patch_width + column;
                for (std::size_t replica = 0; replica < replicas; ++replica) {
                    pair[i] = hn::Add(
                        pair[i],
                        hn::PromoteTo(Shorts(), hn::LoadU(bytes, values + replica * patch_width)));
                }
            }
            hn::StoreInterleaved2(pair[0], pair[1], Shorts(), packed + 2 * column);
        }
    }
}

void integer_product(const VectorBatch& batch) {
    for (std::size_t matrix = 0; matrix < batch.matrices; ++matrix) {
        for (std::size_t column = 0; column < batch.strips * patch_width; column += lanes) {
            const std::int16_t* pairs = batch.packed + matrix * batch.packed_stride +
                                        row_pair_size(batch.rows, column / patch_width) +
                                        2 * (column % patch_width);
            const std::size_t offset = matrix * batch.sums_stride + column;
            std::size_t first = 0;
            for (; first + 4 <= batch.vectors; first += 4) {
                multiply_columns<4>(batch, first, pairs, offset);
            }
            for (; first < batch.vectors; ++first) {
                multiply_columns<1>(batch, first, pairs, offset);
            }
        }
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(pack_row_pairs);
HWY_EXPORT(integer_product);

void pack_row_pairs(const StripOfMatrix& strip, std::size_t replicas, std::int16_t* packed) {
    HWY_DYNAMIC_DISPATCH(pack_row_pairs)(strip, replicas, packed);
}

void integer_product(const VectorBatch& batch) {
    HWY_DYNAMIC_DISPATCH(integer_product)(batch);
}

}  // namespace coinsim
#endif
