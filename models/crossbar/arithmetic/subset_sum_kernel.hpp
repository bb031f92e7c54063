// Multiplies vectors by a matrix of −1, 0 and 1 without multiplying. For each six rows it
// tabulates all 64 sums of their inputs, and each column's six coins pick one.
#pragma once

#include <coinsim/core/integers.hpp>
#include <coinsim/models/crossbar/arithmetic/vector_batch.hpp>

namespace coinsim {

inline constexpr std::size_t rows_per_table = 6;
/// As many tables as fit the first-level cache.
inline constexpr std::size_t tables_per_pass = 6;
inline constexpr std::size_t rows_per_pass = rows_per_table * tables_per_pass;

/// The packed layout is [pass][strip][table][column], and holds each entry's offset in bytes.
inline std::size_t subset_index_size(std::size_t rows, std::size_t strips) {
    return ceil_div(rows, rows_per_pass) * strips * tables_per_pass * 16;
}

/// A cell with a negative weight picks its row while its coin shows 0. Subtracting the sums of a
/// matrix whose coins all show 0, packed from null values, then gives the signed result.
void pack_subset_indices(const StripOfMatrix& strip, const std::int8_t* weights,
                         std::int16_t* packed);

struct SubsetSumMatrices {
    const std::int16_t* negatives;  ///< That matrix, or null if no weight is negative.
    std::size_t fullest_column;     ///< The most cells that are on in any one column.
};

void subset_sums(const VectorBatch& batch, const SubsetSumMatrices& matrices);

}  // namespace coinsim
