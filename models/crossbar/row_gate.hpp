// Neuron dropout: one coin for each row decides whether the row is driven.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/models/crossbar/coin_stage.hpp>
#include <coinsim/models/crossbar/tiling.hpp>

namespace coinsim {

class RowGate : public CoinStage {
public:
    RowGate(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling);

private:
    void process(Block& block) override;

    Tiling tiling_;
    std::vector<std::uint8_t> kept_;  ///< [slot][row]
    RowCodes ungated_;
};

}  // namespace coinsim
