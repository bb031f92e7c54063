// Steps many linear-feedback shift registers at once.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace coinsim {

/// Bit n of the sequence is the XOR of bits n − t, for each tap t. A word holds the last 32 bits,
/// with the newest lowest.
struct ShiftRegister {
    std::vector<int> taps;  ///< Falling, from the register's width.
    int steps_per_flip = 1;
};

/// A linear map of 32-bit words: the image of each bit.
using BitMatrix = std::array<std::uint32_t, 32>;

/// Where stepped registers go: words[i][patch_width], for the i-th row that is stepped.
struct RegisterOutput {
    std::uint32_t* words = nullptr;
    bool combines = false;  ///< XOR into the words, instead of replacing them.
    int shift = 0;          ///< To the left.
};

/// Steps `rows` of state[row][patch_width] by one flip.
void step_registers(const ShiftRegister& shape, std::uint32_t* state,
                    std::span<const std::uint32_t> rows, RegisterOutput output);

/// In place, for a multiple of `patch_width` words.
void apply_bit_matrix(const BitMatrix& matrix, std::span<std::uint32_t> words);

}  // namespace coinsim
