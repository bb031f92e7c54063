// The arguments that the kernels for held matrices share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace coinsim {

inline constexpr std::size_t batch_vectors = 32;

/// Up to 32 vectors, each multiplied by each of some packed matrices.
struct VectorBatch {
    std::size_t vectors = 0;
    std::size_t rows = 0;
    std::size_t strips = 0;  ///< Of 16 columns.
    std::size_t matrices = 1;
    const std::int16_t* packed = nullptr;
    std::size_t packed_stride = 0;  ///< From one matrix to the next.
    std::size_t sums_stride = 0;    ///< Likewise.
    /// Values lie within ±255. Up to 64 more past the last row are read, to no effect.
    std::array<const std::int16_t*, batch_vectors> inputs;
    std::array<float*, batch_vectors> sums;
};

/// 16 columns of a matrix, to be packed.
struct StripOfMatrix {
    const std::int8_t* values;  ///< [row][16]
    std::size_t rows;
    std::size_t index;
    std::size_t strips;
};

}  // namespace coinsim
