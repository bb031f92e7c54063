// SIMD loops over 32-bit uniform words, one for each cell of some rows.
#pragma once

#include <cstdint>
#include <span>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/flip_kernel.hpp>

namespace coinsim {

/// Words are drawn for this many rows at a time, over this many flips, before the next rows.
inline constexpr std::size_t band_rows = 64;
inline constexpr std::size_t band_flips = 8;

/// Only this many leading bits of a word are compared with a probability.
inline constexpr int compared_word_bits = 30;

/// Writes word < p × 2^32 for each probability.
void compare_words(const std::uint32_t* words, std::span<const float> probability, Coin* coins);

/// Writes words[row][column], each fixed by the key, the cell and the flip.
void keyed_words(const RandomStream::Key& key, std::uint64_t first_group,
                 std::span<const std::uint32_t> rows, std::uint64_t flip, std::uint32_t* words);

/// Writes words[row][column] as a scrambled sum of the row's word and the column's. Two results
/// are equal if both their words are, and otherwise independent.
void crossed_words(const std::uint32_t* of_row, const std::uint32_t* of_column,
                   std::span<const std::uint32_t> rows, std::uint32_t* words);

}  // namespace coinsim
