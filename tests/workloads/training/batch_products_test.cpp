#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/network/training/batch_products.hpp>

#include "support/simd.hpp"

namespace coinsim {
namespace {

/// Small whole numbers, whose products are exact in any order.
Matrix whole_numbers(std::size_t rows, std::size_t columns, float density, std::uint64_t seed) {
    Matrix matrix(rows, columns);
    RandomStream(seed).uniforms(0, 0, matrix.values);
    for (float& value : matrix.values) {
        value = value < density ? static_cast<float>(static_cast<int>(value * 1e4F) % 9 - 4) : 0;
    }
    return matrix;
}

bool is_product(const Matrix& product, const MatrixView& a, const MatrixView& b) {
    Matrix expected(a.rows, b.columns);
    multiply(a, b, expected.values);
    return product.values == expected.values;
}

RC_GTEST_PROP(BatchProducts, EqualDenseProducts, (std::uint8_t seed)) {
    const auto length = rc::gen::element<std::size_t>(1, 7, 32, 33, 64, 70, 100, 128, 213);
    const Matrix x = whole_numbers(*length, *length, *rc::gen::element(0.0F, 0.2F, 1.0F), seed);
    const Matrix weights = whole_numbers(x.columns, *length, 1, seed + 1);
    const Matrix slope = whole_numbers(x.rows, weights.columns, 1, seed + 2);
    const std::size_t first = *rc::gen::inRange<std::size_t>(0, x.columns);
    bool all_equal = true;
    test::on_every_simd_target([&] {
        BatchProducts products;
        products.find_zeros(x);
        Matrix result = slope;
        products.forward({{x, weights, result}});
        all_equal &= is_product(result, x.view(), weights.view());
        result.resize(x.columns - first, weights.columns);
        products.weight_gradient(x, slope, first, result);
        all_equal &=
            is_product(result, x.view().transposed().row_range(first, result.rows), slope.view());
        multiply_backward(slope, weights, result);
        all_equal &= is_product(result, slope.view(), weights.view().transposed());
    });
    RC_ASSERT(all_equal);
}

}  // namespace
}  // namespace coinsim
