// The tiles of one layer: each cell passes its weight, times its row's input, to its column.
#pragma once

#include <coinsim/models/crossbar/arithmetic/fresh_product.hpp>
#include <coinsim/models/crossbar/arithmetic/held_product.hpp>
#include <coinsim/models/crossbar/coin_stage.hpp>
#include <coinsim/models/crossbar/tiling.hpp>

namespace coinsim {

/// Every cell has a coin, and conducts only while it shows 1.
class SampledCrossbar : public CoinStage {
public:
    SampledCrossbar(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling);

    std::size_t bytes_per_item() const override;
    /// The simulator's memory for each slot of a block.
    std::size_t bytes_per_slot(bool fresh_coins) const;
    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;
    bool flips_for_every_vector(bool fresh_coins) const;

    Tiling tiling_;
    CellWeights weights_;
    FreshProduct fresh_;
    HeldProduct held_;
};

/// Every cell conducts. The coins, if any, are on the rows.
class FixedCrossbar : public PipelineStage {
public:
    FixedCrossbar(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling);

    std::size_t bytes_per_item() const override;
    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override { held_.multiply(block); }

    Tiling tiling_;
    CellWeights weights_;
    HeldProduct held_;
};

}  // namespace coinsim
