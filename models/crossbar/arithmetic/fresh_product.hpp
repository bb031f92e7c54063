// Column sums when every vector meets coins of its own. Rows whose input is zero are not flipped.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <coinsim/devices/coin_field.hpp>
#include <coinsim/models/crossbar/arithmetic/cell_weights.hpp>
#include <coinsim/models/crossbar/block.hpp>
#include <coinsim/models/crossbar/tiling.hpp>

namespace coinsim {

class FreshProduct {
public:
    FreshProduct(const Tiling& tiling, const CellWeights& weights)
        : tiling_(tiling), weights_(weights) {}

    /// Fills `block.sums` from `block.codes`.
    void multiply(CoinField& field, Block& block);

private:
    /// Consecutive output vectors that share one input vector.
    struct Run {
        std::size_t source;
        std::size_t first_vector;
        std::size_t vectors;
    };

    void list_driven_rows(const RowCodes& codes, std::size_t source);
    void multiply_input(CoinPatch& patch, std::size_t band, const Block& block,
                        std::size_t input) const;
    void multiply_run(CoinPatch& patch, std::size_t band, const Block& block, const Run& run) const;
    void add_bands(const ColumnSums& sums) const;

    Tiling tiling_;
    const CellWeights& weights_;
    std::vector<Region> bands_;
    /// [source][physical row]. Each band's list starts at its first row, and counts from there.
    Scratch<std::uint32_t> driven_storage_;
    std::uint32_t* driven_ = nullptr;
    std::vector<std::uint32_t> driven_counts_;  ///< [source][band]
};

}  // namespace coinsim
