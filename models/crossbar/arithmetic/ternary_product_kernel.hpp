// Multiplies vectors by a matrix of −1, 0 and 1, a byte at a time and four rows to an instruction.
#pragma once

#include <coinsim/core/integers.hpp>
#include <coinsim/models/crossbar/arithmetic/vector_batch.hpp>

namespace coinsim {

/// The packed layout is [strip][four rows][column][row of the four], in bytes. Like the other
/// layouts, it is measured in 16-bit words.
inline std::size_t row_quad_size(std::size_t rows, std::size_t strips) {
    return strips * round_up(rows, 4) * 8;
}

void pack_row_quads(const StripOfMatrix& strip, std::int16_t* packed);

void ternary_product(const VectorBatch& batch);

}  // namespace coinsim
