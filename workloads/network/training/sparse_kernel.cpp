#include <algorithm>
#include <array>
#include <bit>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/workloads/network/training/sparse_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/workloads/network/training/sparse_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, sparse_column_multiple>;

constexpr std::size_t lanes = hn::MaxLanes(Floats());
constexpr std::size_t word_bits = NonZeroBits::per_word;
// One row's sums stay in registers, and a block of b in the first-level cache.
constexpr std::size_t most_vectors = 10;
constexpr std::size_t block_depth = 2 * word_bits;

/// Returns the bits of `count` values, and sets `row_bit` in the words of their columns.
std::uint32_t mark_word(const float* values, std::size_t count, std::uint32_t row_bit,
                        std::uint32_t* column_words) {
    const hn::RebindToUnsigned<Floats> words;
    std::uint32_t word = 0;
    std::size_t k = 0;
    for (; k + lanes <= count; k += lanes) {
        const auto set = hn::Ne(hn::LoadU(Floats(), values + k), hn::Zero(Floats()));
        std::uint8_t bits[8];
        hn::StoreMaskBits(Floats(), set, bits);
        word |= std::uint32_t{bits[0]} << k;
        const auto mark = hn::IfThenElseZero(hn::RebindMask(words, set), hn::Set(words, row_bit));
        hn::StoreU(hn::Or(hn::LoadU(words, column_words + k), mark), words, column_words + k);
    }
    for (; k < count; ++k) {
        word |= values[k] != 0 ? 1U << k : 0;
        column_words[k] |= values[k] != 0 ? row_bit : 0;
    }
    return word;
}

/// Multiplies at most `block_depth` columns of a by `Vectors` vectors of each row of b.
template <std::size_t Vectors>
void multiply_block(MatrixView a, NonZeroBits bits, MatrixView b, bool adds, float* product,
                    std::size_t stride) {
    for (std::size_t row = 0; row < a.rows; ++row, product += stride) {
        hn::Vec<Floats> sums[Vectors];
#pragma GCC unroll 10
        for (std::size_t v = 0; v < Vectors; ++v) {
            sums[v] = adds ? hn::LoadU(Floats(), product + v * lanes) : hn::Zero(Floats());
        }
        const std::uint64_t upper = a.columns > word_bits ? bits.words[bits.stride + row] : 0;
        for (auto left = upper << word_bits | bits.words[row]; left != 0; left &= left - 1) {
            const auto k = static_cast<std::size_t>(std::countr_zero(left));
            const auto factor = hn::Set(Floats(), a(row, k));
            const float* from = b.data + k * b.row_stride;
#pragma GCC unroll 10
            for (std::size_t v = 0; v < Vectors; ++v) {
                sums[v] = hn::MulAdd(factor, hn::LoadU(Floats(), from + v * lanes), sums[v]);
            }
        }
#pragma GCC unroll 10
        for (std::size_t v = 0; v < Vectors; ++v) {
            hn::StoreU(sums[v], Floats(), product + v * lanes);
        }
    }
}

/// Rows that lie a multiple of 512 bytes apart would crowd a few sets of the cache.
MatrixView cache_friendly(const MatrixView& block) {
    if (block.row_stride % 128 != 0) {
        return block;
    }
    thread_local Scratch<float> scratch;
    const std::size_t size = block.rows * block.columns;
    float* packed = scratch.reserve(size);
    copy_matrix(block, packed, block.columns);
    return {{packed, size}, block.rows, block.columns};
}

void multiply_panel(const MatrixView& a, NonZeroBits bits, const MatrixView& b, float* product,
                    std::size_t stride) {
    constexpr std::array blocks{multiply_block<1>, multiply_block<2>, multiply_block<3>,
                                multiply_block<4>, multiply_block<5>, multiply_block<6>,
                                multiply_block<7>, multiply_block<8>, multiply_block<9>,
                                multiply_block<10>};
    for (std::size_t k = 0; k < a.columns; k += block_depth) {
        const std::size_t depth = std::min(block_depth, a.columns - k);
        blocks[b.columns / lanes - 1](
            a.column_range(k, depth), {bits.words + k / word_bits * bits.stride, bits.stride},
            cache_friendly(b.row_range(k, depth)), k > 0, product, stride);
    }
}

}  // namespace

void mark_non_zeros(const MatrixView& matrix, NonZeroBits by_row, NonZeroBits by_column) {
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        for (std::size_t k = 0; k < matrix.columns; k += word_bits) {
            by_row.words[k / word_bits * by_row.stride + row] = mark_word(
                matrix.data + row * matrix.row_stride + k, std::min(word_bits, matrix.columns - k),
                1U << row % word_bits, by_column.words + row / word_bits * by_column.stride + k);
        }
    }
}

void multiply_sparse(const MatrixView& a, NonZeroBits bits, const MatrixView& b, float* product,
                     std::size_t stride) {
    const std::size_t vectors = b.columns / lanes;
    const std::size_t panels = ceil_div(vectors, most_vectors);
    for (std::size_t panel = 0; panel < panels; ++panel) {
        const std::size_t first = panel * vectors / panels * lanes;
        const std::size_t end = (panel + 1) * vectors / panels * lanes;
        multiply_panel(a, bits, b.column_range(first, end - first), product + first, stride);
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(mark_non_zeros);
HWY_EXPORT(multiply_sparse);

void mark_non_zeros(const MatrixView& matrix, NonZeroBits by_row, NonZeroBits by_column) {
    HWY_DYNAMIC_DISPATCH(mark_non_zeros)(matrix, by_row, by_column);
}

void multiply_sparse(const MatrixView& a, NonZeroBits bits, const MatrixView& b, float* product,
                     std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(multiply_sparse)(a, bits, b, product, stride);
}

}  // namespace coinsim
#endif
