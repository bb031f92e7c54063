// The fixed-point lane's pass over the data in SIMD, for passes whose sums fit 32 bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <coinsim/models/mcmc/lanes/density_table.hpp>

namespace coinsim::mcmc {

/// In units of the margin's grid, t = A + (((2X·e − ‖X‖₁) << left) − slack >> right).
struct FixedPass {
    const std::int16_t* tiles = nullptr;  ///< X, with two neighbouring columns in each entry.
    const std::int32_t* centres = nullptr;
    const std::int32_t* norms = nullptr;
    std::span<const std::int16_t> steps;  ///< e, padded to an even length.
    int left = 0;
    int right = 0;
    std::int32_t slack = 0;
    bool even = false;  ///< Whether to take the lesser of t and its value for −A and −X.
};

/// Sums the table's values over at most 1024 points in whole tiles. Points whose margin is below
/// the table are left out, and added to `left_out`.
std::int64_t sum_fixed_bounds(const FixedPass& pass, const DensityTable& table, std::size_t first,
                              std::size_t count, std::vector<std::uint32_t>& left_out);

}  // namespace coinsim::mcmc
