// Multiplies float32 matrices on the calling thread.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

namespace coinsim {

/// A matrix in someone else's memory.
struct MatrixView {
    /// `values` holds the rows one after another.
    MatrixView(std::span<const float> values, std::size_t row_count, std::size_t column_count)
        : data(values.data()), rows(row_count), columns(column_count), row_stride(column_count) {}

    float operator()(std::size_t row, std::size_t column) const {
        return data[row * row_stride + column * column_stride];
    }

    MatrixView transposed() const {
        MatrixView view = *this;
        std::swap(view.rows, view.columns);
        std::swap(view.row_stride, view.column_stride);
        return view;
    }

    MatrixView row_range(std::size_t first, std::size_t count) const {
        MatrixView view = *this;
        view.data += first * row_stride;
        view.rows = count;
        return view;
    }

    MatrixView column_range(std::size_t first, std::size_t count) const {
        return transposed().row_range(first, count).transposed();
    }

    const float* data;
    std::size_t rows;
    std::size_t columns;
    std::size_t row_stride;
    std::size_t column_stride = 1;
};

/// A matrix whose entry (i, j) is data[row_offsets[i] + column_offsets[j]], such as the patches of
/// an image.
struct ScatteredMatrix {
    const float* data;
    std::span<const std::size_t> row_offsets;
    std::span<const std::size_t> column_offsets;
};

/// product = a·b, as a.rows rows of b.columns values. Every sum runs in the order of the inner
/// index, so splitting the rows or columns between threads changes no bit of the result.
void multiply(const MatrixView& a, const MatrixView& b, std::span<float> product);

/// sums += a·b. The rows of `sums` start `row_stride` values apart; 0 means b.columns.
void multiply_add(const MatrixView& a, const MatrixView& b, std::span<float> sums,
                  std::size_t row_stride = 0);

void multiply_add(const ScatteredMatrix& a, const MatrixView& b, std::span<float> sums,
                  std::size_t row_stride = 0);

/// Writes the matrix as rows that start `row_stride` values apart.
void copy_matrix(const MatrixView& matrix, float* to, std::size_t row_stride);

}  // namespace coinsim
