// The loops that pack and count bits, compiled for each instruction set.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace coinsim {

/// The lags at which autocorrelation is measured.
inline constexpr std::array<unsigned, 12> measured_lags{1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48};
using LagCounts = std::array<std::uint64_t, measured_lags.size()>;

/// Writes the number of ones in each word.
void count_ones(std::span<const std::uint64_t> words, std::int64_t* ones);

/// The number of places where both hold a 1.
std::uint64_t count_coincidences(std::span<const std::uint64_t> first,
                                 std::span<const std::uint64_t> second);

/// Adds the number of bits that differ from the bit one lag earlier. The word `before` comes first.
void count_changes(std::uint64_t before, std::span<const std::uint64_t> words, LagCounts& changes);

/// Writes the number of ones in each flip of bits[flip][device]. It reads up to 15 bytes past them.
void sum_over_devices(const std::uint8_t* bits, std::size_t devices, std::span<std::uint32_t> sums);

/// Makes 64 flips of bits[flip][device] into one word for each device, `stride` words apart. It
/// reads up to 15 bytes past them.
void pack_flips(const std::uint8_t* bits, std::size_t devices, std::uint64_t* words,
                std::size_t stride);

}  // namespace coinsim
