// What a source or noise model sees: a block of cells at one moment of device time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/region.hpp>

namespace coinsim {

/// Each cell is a two-state chain: P(next = 1) = p + ρ (previous − p).
struct Cells {
    std::span<float> probability;  ///< p, the long-run share of ones.
    std::span<float> correlation;  ///< ρ between one flip and the next.
    std::span<float> state;        ///< The model's own: size() values for each `state_per_cell()`.

    double time_s = 0;           ///< Since the first flip.
    double elapsed_s = 0;        ///< Since this model's previous update.
    double flip_interval_s = 0;  ///< Between two flips of one cell.

    Region region;
    RandomStream stream;       ///< The model's own, and the same for every block of the array.
    std::uint64_t update = 0;  ///< How many times the model has advanced.

    std::size_t size() const { return probability.size(); }
    std::size_t row(std::size_t cell) const { return region.first_row + cell / patch_width; }
    std::size_t column(std::size_t cell) const { return region.first_column + cell % patch_width; }

    /// One random number for each cell, fixed by the cell, the update and `draw`. The array is
    /// valid until the next call of the same function.
    std::span<const float> gaussians(std::uint64_t draw = 0) const;
    std::span<const float> uniforms(std::uint64_t draw = 0) const;

    /// logit(p) += scale × shift. A cell at exactly 0 or 1 stays there.
    void add_to_logit(std::span<const float> shift, float scale = 1) const;
};

}  // namespace coinsim
