// Sums input × weight down 16 columns, over the cells whose coins show 1.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <coinsim/devices/flip_kernel.hpp>

namespace coinsim {

/// The kernel is fastest on this many flips at a time.
inline constexpr std::size_t masked_sum_flips = 8;

struct MaskedSums {
    const Coin* coins = nullptr;  ///< [flip][listed row][16]
    std::size_t flips = 1;
    std::span<const std::uint32_t> rows;  ///< Counted from `first_row`.
    std::size_t begin = 0;                ///< Only these of the listed rows are summed.
    std::size_t end = 0;
    const std::int8_t* weights = nullptr;  ///< [row][16], from `first_row`.
    std::size_t first_row = 0;
    std::size_t replicas = 1;  ///< Row r takes input r / replicas.
    int largest_term = 255;    ///< Bounds |input × weight|; at most 32767.
    std::size_t sums_stride = 16;
};

/// Writes sums[flip × sums_stride + column].
void masked_sums(const MaskedSums& job, const std::int16_t* inputs, float* sums);

/// Lists the places of the values that are not zero, and returns how many there are.
std::size_t list_nonzero(const std::int16_t* values, std::size_t count, std::uint32_t* places);

}  // namespace coinsim
