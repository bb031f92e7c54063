// The element-wise arithmetic around a crossbar. It uses no fused multiply-add, so every
// instruction set rounds alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace coinsim {

inline constexpr std::size_t piece_rows = 16;

/// Up to `piece_rows` consecutive rows of a vector, whose values lie together.
struct VectorPiece {
    std::size_t start;  ///< From the start of the vector.

    std::size_t rows;
};

struct Quantiser {
    std::span<const std::size_t> vector_starts;
    std::span<const VectorPiece> pieces;  ///< If the last is whole, all are.
    const float* gain;                    ///< For each row, and as long as `vector_stride`.
    std::int32_t levels;                  ///< The largest magnitude.
    std::size_t digits;
    int digit_bits;
    std::size_t digit_stride;
    std::size_t vector_stride;  ///< Has room for a whole last piece.
};

/// Rounds value × gain to the nearest integer, and writes its signed digits. Returns how many
/// values were clipped. Short pieces are read whole, to no effect.
std::uint32_t quantise(const Quantiser& quantiser, const float* values, std::int16_t* codes);

struct Neurons {
    const float* gain;  ///< Both are `stride` long.
    const float* bias;
    std::size_t columns;
    std::size_t stride;  ///< Of the sums: a multiple of 16.
    bool relu;
};

/// Writes sum × gain + bias, `columns` for each vector.
void activate(const Neurons& neurons, const float* sums, std::size_t vectors, float* output);

/// Rounds to multiples of `step`, up to ±`levels` of them, and returns how many were clipped.
/// Padding up to a multiple of 16 is set to zero.
std::uint32_t convert(float* values, std::size_t count, float step, float levels);

/// total += scale × values, for a multiple of 16.
void add_scaled(const float* values, float scale, float* total, std::size_t count);

}  // namespace coinsim
