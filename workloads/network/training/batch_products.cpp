#include <algorithm>
#include <bit>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/training/batch_products.hpp>

namespace coinsim {
namespace {

/// Above this share of non-zero inputs, or below this width, the dense product is faster.
constexpr double densest_sparse_batch = 0.65;
constexpr std::size_t narrowest_sparse_layer = 32;

/// Equal runs of at most 80 columns: what the sparse kernel holds in registers.
std::size_t columns_per_task(std::size_t columns) {
    return round_up(ceil_div(columns, ceil_div(columns, 80)), sparse_column_multiple);
}

}  // namespace

void BatchProducts::find_zeros(const Matrix& x) {
    by_row_.assign(ceil_div(x.columns, NonZeroBits::per_word) * x.rows, 0);
    by_column_.assign(ceil_div(x.rows, NonZeroBits::per_word) * x.columns, 0);
    parallel_runs(x.rows, NonZeroBits::per_word, [&](std::size_t first, std::size_t end) {
        mark_non_zeros(x.view().row_range(first, end - first), {&by_row_[first], x.rows},
                       {&by_column_[first / NonZeroBits::per_word * x.columns], x.columns});
    });
    std::size_t non_zeros = 0;
    for (const std::uint32_t word : by_row_) {
        non_zeros += std::popcount(word);
    }
    sparse_ = non_zeros < densest_sparse_batch * x.values.size();
}

void BatchProducts::multiply(const MatrixView& a, NonZeroBits bits, const MatrixView& b,
                             std::span<float> product, std::size_t stride) const {
    const bool skips = sparse_ && b.columns >= narrowest_sparse_layer;
    const std::size_t dense = skips ? b.columns % sparse_column_multiple : b.columns;
    const std::size_t sparse = b.columns - dense;
    multiply_sparse(a, bits, b.column_range(0, sparse), product.data(), stride);
    if (dense > 0) {
        for (std::size_t row = 0; row < a.rows; ++row) {
            std::fill_n(&product[row * stride + sparse], dense, 0.0F);
        }
        multiply_add(a, b.column_range(sparse, dense), product.subspan(sparse), stride);
    }
}

void BatchProducts::forward(std::initializer_list<Factors> products) {
    const std::size_t rows = products.begin()->x.rows;
    const std::size_t columns = products.begin()->weights.columns;
    const std::size_t width = columns_per_task(columns);
    const std::size_t panels = ceil_div(columns, width);
    // An odd number of tasks would leave one of two threads idle.
    const std::size_t halves = products.size() * panels % 2 + 1;
    for (const Factors& factors : products) {
        factors.product.resize(rows, columns);
    }
    parallel_for(products.size() * panels * halves, [&](std::size_t task) {
        const auto& [x, weights, product] = products.begin()[task / halves / panels];
        const std::size_t first = task / halves % panels * width;
        const std::size_t top = task % halves * rows / halves;
        const std::size_t bottom = (task % halves + 1) * rows / halves;
        multiply(x.view().row_range(top, bottom - top), {&by_row_[top], rows},
                 weights.view().column_range(first, std::min(width, columns - first)),
                 std::span(product.values).subspan(top * columns + first), columns);
    });
}

void BatchProducts::weight_gradient(const Matrix& x, const Matrix& slope, std::size_t first_row,
                                    Matrix& gradient) {
    multiply(x.view().transposed().row_range(first_row, gradient.rows),
             {&by_column_[first_row], x.columns}, slope.view(), gradient.values, gradient.columns);
}

void multiply_backward(const Matrix& slope, const Matrix& weights, Matrix& product) {
    product.resize(slope.rows, weights.rows);
    std::ranges::fill(product.values, 0.0F);
    parallel_runs(weights.rows, 208, [&](std::size_t first, std::size_t end) {
        multiply_add(slope.view(), weights.view().row_range(first, end - first).transposed(),
                     std::span(product.values).subspan(first), product.columns);
    });
}

}  // namespace coinsim
