#include <vector>

#include <gtest/gtest.h>

#include <coinsim/core/matrix_product.hpp>

#include "support/simd.hpp"

namespace coinsim {
namespace {

/// Small whole numbers, whose products and sums are exact in float32.
std::vector<float> whole_entries(std::size_t count, std::size_t seed) {
    std::vector<float> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = static_cast<float>((i + seed) * 2654435761U % 17) - 8;
    }
    return values;
}

void expect_textbook_product(const MatrixView& a, const MatrixView& b) {
    std::vector<float> expected(a.rows * b.columns);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        for (std::size_t k = 0; k < a.columns; ++k) {
            expected[i] += a(i / b.columns, k) * b(k, i % b.columns);
        }
    }
    test::on_every_simd_target([&] {
        std::vector<float> product(expected.size(), 99);
        multiply(a, b, product);
        EXPECT_EQ(product, expected);
    });
}

TEST(MatrixProduct, MatchesTheDefinitionAtAnySizeAndWithTransposes) {
    for (const std::size_t rows : {1, 5, 14}) {
        for (const std::size_t depth : {1, 7, 261}) {
            for (const std::size_t columns : {1, 16, 275}) {
                const std::vector<float> a = whole_entries(rows * depth, 1);
                const std::vector<float> b = whole_entries(depth * columns, 2);
                expect_textbook_product({a, rows, depth}, {b, depth, columns});
                expect_textbook_product(MatrixView(a, depth, rows).transposed(),
                                        MatrixView(b, columns, depth).transposed());
            }
        }
    }
}

TEST(MatrixProduct, GivesTheSameBitsHoweverTheWorkIsSplit) {
    std::vector<float> values = whole_entries(300 * 40, 3);
    for (float& value : values) {
        value /= 7;
    }
    const MatrixView a(values, 40, 300);
    const MatrixView b(values, 300, 40);
    std::vector<float> whole(40 * 40);
    multiply(a, b, whole);
    std::vector<float> parts(whole.size());
    for (std::size_t i = 0; i < 40 * 8; ++i) {
        multiply_add(a.row_range(i / 8, 1), b.column_range(i % 8 * 5, 5),
                     std::span(parts).subspan(i * 5), 40);
    }
    EXPECT_EQ(parts, whole);
}

}  // namespace
}  // namespace coinsim
