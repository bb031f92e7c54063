// A matrix that owns its values, row after row, aligned to a cache line.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <boost/align/aligned_allocator.hpp>
#include <boost/core/noinit_adaptor.hpp>

#include <coinsim/core/matrix_product.hpp>

namespace coinsim {

struct Matrix {
    Matrix() = default;
    Matrix(std::size_t row_count, std::size_t column_count)
        : rows(row_count), columns(column_count), values(rows * columns, 0.0F) {}

    /// New values are not set.
    void resize(std::size_t row_count, std::size_t column_count) {
        rows = row_count;
        columns = column_count;
        values.resize(rows * columns);
    }

    std::span<float> row_range(std::size_t first, std::size_t count) {
        return std::span(values).subspan(first * columns, count * columns);
    }
    std::span<const float> row_range(std::size_t first, std::size_t count) const {
        return std::span(values).subspan(first * columns, count * columns);
    }
    MatrixView view() const { return {values, rows, columns}; }

    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<float, boost::noinit_adaptor<boost::alignment::aligned_allocator<float, 64>>>
        values;
};

}  // namespace coinsim
