// Rounding arithmetic on counts.
#pragma once

#include <bit>
#include <cstdint>

namespace coinsim {

constexpr std::uint64_t ceil_div(std::uint64_t count, std::uint64_t divisor) {
    return count / divisor + (count % divisor != 0 ? 1 : 0);
}

constexpr std::uint64_t round_up(std::uint64_t count, std::uint64_t multiple) {
    return ceil_div(count, multiple) * multiple;
}

/// The depth of a binary tree with `count` leaves.
constexpr std::uint64_t ceil_log2(std::uint64_t count) {
    return count <= 1 ? 0 : std::bit_width(count - 1);
}

}  // namespace coinsim
