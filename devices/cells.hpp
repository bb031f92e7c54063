// What a source or noise model sees: a block of cells at one moment of device time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/region.hpp>

namespace coinsim {

class Drive;

/// Which cells share a random number.
enum class Sharing { tile, row, column, array };

/// Each cell is a two-state chain: P(next = 1) = p + ρ (previous − p).
struct Cells {
    std::span<float> probability;  ///< p, the long-run share of ones.
    std::span<float> correlation;  ///< ρ between one flip and the next.
    std::span<float> state;        ///< The model's own: size() values for each `state_per_cell()`.
    /// Multiplies the dwell time. Empty unless the source has one.
    std::span<float> dwell_factor;

    double time_s = 0;           ///< Since the first flip.
    double elapsed_s = 0;        ///< Since this model's previous update.
    double flip_interval_s = 0;  ///< Between two flips of one cell.
    double kelvin = 0;           ///< A change made in `apply` reaches the models that follow.

    Region region;
    std::span<const std::uint32_t> rows;  ///< Those of the region that are in the block.
    const Drive* drive = nullptr;         ///< The source's, if it has one.
    RandomStream stream;       ///< The model's own, and the same for every block of the array.
    std::uint64_t update = 0;  ///< How many times the model has advanced.

    std::size_t size() const { return probability.size(); }
    std::size_t row(std::size_t cell) const { return region.first_row + rows[cell / patch_width]; }
    std::size_t column(std::size_t cell) const { return region.first_column + cell % patch_width; }
    /// The `index`-th state variable of every cell.
    std::span<float> variable(std::size_t index) const {
        return state.subspan(index * size(), size());
    }

    /// One random number for each cell, fixed by the cell, the update and `draw`. The array is
    /// valid until the next call of the same function.
    std::span<const float> gaussians(std::uint64_t draw = 0) const;
    std::span<const float> uniforms(std::uint64_t draw = 0) const;
    /// As `gaussians`, but all cells of a tile, row, column or array get the same number.
    std::span<const float> shared_gaussians(Sharing sharing) const;

    /// logit(p) += scale × shift. A cell at exactly 0 or 1 stays there.
    void add_to_logit(std::span<const float> shift, float scale = 1) const;
    /// Moves each cell along its switching curve by scale × shift, in volts or amperes.
    void add_to_drive(std::span<const float> shift, float scale = 1) const;
};

}  // namespace coinsim
