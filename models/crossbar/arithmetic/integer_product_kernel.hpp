// Multiplies vectors by a matrix of any small integers, two rows to an instruction.
#pragma once

#include <coinsim/core/integers.hpp>
#include <coinsim/models/crossbar/arithmetic/vector_batch.hpp>

namespace coinsim {

/// The packed layout is [strip][pair of rows][column][row of the pair].
inline std::size_t row_pair_size(std::size_t rows, std::size_t strips) {
    return strips * round_up(rows, 2) * 16;
}

/// Each of the strip's rows is the sum of `replicas` consecutive rows of its values.
void pack_row_pairs(const StripOfMatrix& strip, std::size_t replicas, std::int16_t* packed);

void integer_product(const VectorBatch& batch);

}  // namespace coinsim
