// The one kernel that flips every chain device: it compares keyed uniforms with probabilities.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <coinsim/core/random_stream.hpp>

namespace coinsim {

/// A coin is one byte, with all its bits set for a 1, so that it can mask a value.
using Coin = std::uint8_t;
inline constexpr Coin heads = 0xFF;

/// Kernels may read and write this many bytes past the last coin of a buffer.
inline constexpr std::size_t coin_slack = 128;

/// The probabilities of a patch, with their leading bytes laid out for the kernel.
struct Thresholds {
    Thresholds() = default;
    explicit Thresholds(std::span<const float> probability);

    std::vector<std::int8_t> leading;      ///< min(⌊256 p⌋, 255) − 128
    std::vector<std::uint32_t> remainder;  ///< The rest of p, in units of 2^-39.
    /// If every p is a multiple of 1/256, one random byte decides each flip. Then there are no
    /// remainders, and this marks the cells with p = 1. Otherwise it is empty.
    std::vector<Coin> certain;
};

/// Some rows of a patch, over consecutive flips.
struct FlipRequest {
    std::span<const std::uint32_t> rows;
    std::uint64_t first_flip = 0;
    std::size_t flips = 1;
};

/// Writes u < p as coins[flip][row of the request][column]. Each u is a 39-bit uniform number,
/// fixed by the key, the cell and the flip; its last 31 bits are drawn only if the first 8 tie.
void compare_uniforms(const RandomStream::Key& key, std::uint64_t first_group,
                      const Thresholds& thresholds, const FlipRequest& request, Coin* coins);

/// next = previous ? after_one : after_zero, for a multiple of `patch_width` coins.
void step_chains(const Coin* previous, const Coin* after_zero, const Coin* after_one, Coin* next,
                 std::size_t count);

}  // namespace coinsim
