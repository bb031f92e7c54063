// How one layer lies on crossbar tiles, and how finely the simulator must keep its sums apart.
#pragma once

#include <algorithm>
#include <cstddef>

#include <coinsim/core/integers.hpp>
#include <coinsim/models/crossbar/design.hpp>
#include <coinsim/models/crossbar/plan.hpp>

namespace coinsim {

struct Tiling {
    const SampledLayer& layer;
    const CrossbarDesign& design;

    /// The coins of one synapse stay in one tile.
    std::size_t synapse_rows_per_tile() const {
        return std::clamp<std::size_t>(design.tile_rows / layer.coins_per_synapse, 1, layer.rows);
    }
    std::size_t row_tiles() const { return ceil_div(layer.rows, synapse_rows_per_tile()); }
    std::size_t column_tiles() const { return ceil_div(layer.columns, design.tile_columns); }

    double cells() const { return static_cast<double>(layer.physical_rows() * layer.columns); }
    /// For one vector: every stored bit of every cell meets every input bit.
    double cell_reads() const { return cells() * layer.weight_bits * design.input_bits; }
    /// For one vector: each tile gives one sum for each column and input bit.
    double tile_sums() const {
        return static_cast<double>(row_tiles() * layer.columns) * design.input_bits;
    }

    /// Digital sums are lossless, so whole bytes and whole columns can be added at once. An ADC
    /// sees one input bit in one tile.
    int digit_bits() const { return design.readout.analog() ? 1 : 8; }
    std::size_t digits() const { return ceil_div(design.input_bits, digit_bits()); }
    std::size_t segment_rows() const {
        return design.readout.analog() ? synapse_rows_per_tile() : layer.rows;
    }
    std::size_t segments() const { return ceil_div(layer.rows, segment_rows()); }
    /// Sums are kept as [digit][segment].
    std::size_t parts() const { return digits() * segments(); }
};

}  // namespace coinsim
