// A matrix product that skips the zeros of its left factor: most pixels of an image are zero.
#pragma once

#include <cstddef>
#include <cstdint>

#include <coinsim/core/matrix_product.hpp>

namespace coinsim {

/// Bit k % 32 of `words[k / 32 * stride + row]` tells whether a matrix's (row, k) is not zero.
struct NonZeroBits {
    static constexpr std::size_t per_word = 32;

    std::uint32_t* words;
    std::size_t stride;
};

/// Marks the values of `matrix` and of its transpose, both of which must start out clear.
void mark_non_zeros(const MatrixView& matrix, NonZeroBits by_row, NonZeroBits by_column);

inline constexpr std::size_t sparse_column_multiple = 8;

/// product = a·b, in rows that start `stride` values apart. The rows of `b` are contiguous, and
/// hold a multiple of `sparse_column_multiple` values.
void multiply_sparse(const MatrixView& a, NonZeroBits bits, const MatrixView& b, float* product,
                     std::size_t stride);

}  // namespace coinsim
