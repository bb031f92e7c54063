#include <algorithm>
#include <array>
#include <vector>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/matrix_product.hpp>
#include <coinsim/core/scratch.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/core/matrix_product_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;

// A tile of sums fills 12 of 16 registers. A block of b fills half of a 512 KiB cache.
constexpr std::size_t tile_rows = 6;
constexpr std::size_t tile_columns = 2 * hn::MaxLanes(Floats());
constexpr std::size_t block_size = 1U << 16;
constexpr std::size_t block_columns = 256;

/// Copies squares of four by four values, turning each over in registers.
void copy_turned(const MatrixView& matrix, float* to, std::size_t stride) {
    const hn::Full128<float> four;
    const std::size_t step = matrix.column_stride;
    for (std::size_t column = 0; column < matrix.columns; column += 4) {
        for (std::size_t row = 0; row < matrix.rows; row += 4) {
            const float* from = matrix.data + column * step + row;
            const auto a = hn::LoadU(four, from);
            const auto b = hn::LoadU(four, from + step);
            const auto c = hn::LoadU(four, from + 2 * step);
            const auto d = hn::LoadU(four, from + 3 * step);
            const auto ac_low = hn::InterleaveLower(four, a, c);
            const auto bd_low = hn::InterleaveLower(four, b, d);
            const auto ac_high = hn::InterleaveUpper(four, a, c);
            const auto bd_high = hn::InterleaveUpper(four, b, d);
            float* square = to + row * stride + column;
            hn::StoreU(hn::InterleaveLower(four, ac_low, bd_low), four, square);
            hn::StoreU(hn::InterleaveUpper(four, ac_low, bd_low), four, square + stride);
            hn::StoreU(hn::InterleaveLower(four, ac_high, bd_high), four, square + 2 * stride);
            hn::StoreU(hn::InterleaveUpper(four, ac_high, bd_high), four, square + 3 * stride);
        }
    }
}

void copy_matrix(const MatrixView& matrix, float* to, std::size_t stride) {
    if (matrix.column_stride == 1) {
        for (std::size_t row = 0; row < matrix.rows; ++row) {
            std::copy_n(matrix.data + row * matrix.row_stride, matrix.columns, to + row * stride);
        }
        return;
    }
    const std::size_t rows = matrix.row_stride == 1 ? matrix.rows / 4 * 4 : 0;
    const std::size_t columns = matrix.columns / 4 * 4;
    for (std::size_t first = 0; first < rows; first += 64) {
        const std::size_t count = std::min<std::size_t>(64, rows - first);
        copy_turned(matrix.row_range(first, count).column_range(0, columns), to + first * stride,
                    stride);
    }
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        for (std::size_t column = row < rows ? columns : 0; column < matrix.columns; ++column) {
            to[row * stride + column] = matrix(row, column);
        }
    }
}

/// Lays `b` out as panels of tile_columns columns. Zeros fill up the last.
void pack_panels(const MatrixView& b, float* panels) {
    const std::size_t whole = b.column_stride == 1 ? b.columns / tile_columns * tile_columns : 0;
    for (std::size_t row = 0; row < b.rows; ++row) {
        for (std::size_t first = 0; first < whole; first += tile_columns) {
            hwy::CopyBytes<tile_columns * sizeof(float)>(
                b.data + row * b.row_stride + first, panels + first * b.rows + row * tile_columns);
        }
    }
    for (std::size_t first = whole; first < b.columns; first += tile_columns) {
        const std::size_t count = std::min(tile_columns, b.columns - first);
        if (count < tile_columns) {
            std::fill_n(panels + first * b.rows, b.rows * tile_columns, 0.0F);
        }
        HWY_NAMESPACE::copy_matrix(b.column_range(first, count), panels + first * b.rows,
                                   tile_columns);
    }
}

/// Adds Rows × Vectors vectors of sums, which stay in registers over the whole depth.
template <std::size_t Rows, std::size_t Vectors>
void add_tile(const ScatteredMatrix& a, const float* panel, float* sums, std::size_t stride) {
    const Floats floats;
    constexpr std::size_t lanes = tile_columns / 2;
    std::array<const float*, Rows> rows{};
    hn::Vec<Floats> tile[Rows * Vectors];
#pragma GCC unroll 12
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
        rows[i / Vectors] = a.data + a.row_offsets[i / Vectors];
        tile[i] = hn::LoadU(floats, sums + i / Vectors * stride + i % Vectors * lanes);
    }
#pragma GCC unroll 2
    for (const std::size_t offset : a.column_offsets) {
#pragma GCC unroll 12
        for (std::size_t i = 0; i < Rows * Vectors; ++i) {
            tile[i] = hn::MulAdd(hn::Set(floats, rows[i / Vectors][offset]),
                                 hn::Load(floats, panel + i % Vectors * lanes), tile[i]);
        }
        panel += tile_columns;
    }
#pragma GCC unroll 12
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
        hn::StoreU(tile[i], floats, sums + i / Vectors * stride + i % Vectors * lanes);
    }
}

/// Multiplies the first rows of `a` by the panels of a block.
template <std::size_t Rows>
void add_strip(const ScatteredMatrix& a, const float* panels, std::size_t columns, float* sums,
               std::size_t stride) {
    const std::size_t panel_size = a.column_offsets.size() * tile_columns;
    for (; columns >= tile_columns; columns -= tile_columns) {
        add_tile<Rows, 2>(a, panels, sums, stride);
        panels += panel_size;
        sums += tile_columns;
    }
    if (columns == tile_columns / 2) {
        add_tile<Rows, 1>(a, panels, sums, stride);
    } else if (columns > 0) {
        std::array<float, Rows * tile_columns> edge{};
        for (std::size_t row = 0; row < Rows; ++row) {
            std::copy_n(sums + row * stride, columns, &edge[row * tile_columns]);
        }
        add_tile<Rows, 2>(a, panels, edge.data(), tile_columns);
        for (std::size_t row = 0; row < Rows; ++row) {
            std::copy_n(&edge[row * tile_columns], columns, sums + row * stride);
        }
    }
}

void multiply_add(const ScatteredMatrix& a, const MatrixView& b, float* sums, std::size_t stride) {
    constexpr std::array strips{add_strip<1>, add_strip<2>, add_strip<3>,
                                add_strip<4>, add_strip<5>, add_strip<tile_rows>};
    thread_local Scratch<float> scratch;
    float* panels = scratch.reserve(block_size);
    const std::size_t rows = a.row_offsets.size();
    for (std::size_t column = 0; column < b.columns; column += block_columns) {
        const std::size_t columns = std::min(block_columns, b.columns - column);
        const std::size_t block_depth =
            block_size / std::max<std::size_t>(round_up(columns, tile_columns), 96);
        for (std::size_t k = 0; k < b.rows; k += block_depth) {
            const std::size_t depth = std::min(block_depth, b.rows - k);
            pack_panels(b.row_range(k, depth).column_range(column, columns), panels);
            for (std::size_t row = 0; row < rows; row += tile_rows) {
                strips[std::min(tile_rows, rows - row) - 1](
                    {a.data, a.row_offsets.subspan(row), a.column_offsets.subspan(k, depth)},
                    panels, columns, sums + row * stride + column, stride);
            }
        }
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(multiply_add);
HWY_EXPORT(copy_matrix);

void multiply(const MatrixView& a, const MatrixView& b, std::span<float> product) {
    std::fill_n(product.begin(), a.rows * b.columns, 0.0F);
    multiply_add(a, b, product);
}

void multiply_add(const MatrixView& a, const MatrixView& b, std::span<float> sums,
                  std::size_t row_stride) {
    const auto multiples = [](std::size_t count, std::size_t step) {
        std::vector<std::size_t> offsets(count);
        for (std::size_t i = 0; i < count; ++i) {
            offsets[i] = i * step;
        }
        return offsets;
    };
    multiply_add({a.data, multiples(a.rows, a.row_stride), multiples(a.columns, a.column_stride)},
                 b, sums, row_stride);
}

void multiply_add(const ScatteredMatrix& a, const MatrixView& b, std::span<float> sums,
                  std::size_t row_stride) {
    const std::size_t stride = row_stride == 0 ? b.columns : row_stride;
    HWY_DYNAMIC_DISPATCH(multiply_add)(a, b, sums.data(), stride);
}

void copy_matrix(const MatrixView& matrix, float* to, std::size_t row_stride) {
    HWY_DYNAMIC_DISPATCH(copy_matrix)(matrix, to, row_stride);
}

}  // namespace coinsim
#endif
