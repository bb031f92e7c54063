// Floating-point lane arithmetic in SIMD, on whole tiles (see `tile_index`).
#pragma once

#include <span>

#include <coinsim/models/mcmc/lanes/float_format.hpp>

namespace coinsim::mcmc {

/// A float lane's accumulator counts in units of this.
inline constexpr double float_grid = 0x1p-32;

/// Takes tiles four at a time.
void double_margins(const double* tiles, std::span<const double> theta, std::span<double> margins);

struct FloatPass {
    FloatFormat format;
    std::span<const double> theta;  ///< Already in the format.
    double error_per_norm = 0;      ///< δₙ = this × ‖xₙ‖₂ + `error_floor`, rounded up.
    double error_floor = 0;
    bool even = false;  ///< Whether to use −|â| for â.
};

/// tₙ = âₙ − δₙ, rounded down. The products and the balanced adder tree of âₙ round to nearest.
/// Each tile has a last column with ‖xₙ‖₂.
void float_margins(const double* tiles, const FloatPass& pass, std::span<double> margins);

/// ℓ → `scale` × ℓ − `offset`, with ℓ rounded to nearest, and the result down and onto the grid.
void lower_log_densities(FloatFormat format, double scale, double offset, std::span<double> values);

/// ℓ → log max(e^ℓ − ε, 0), rounded likewise.
void lower_densities(FloatFormat format, double epsilon, std::span<double> values);

}  // namespace coinsim::mcmc
