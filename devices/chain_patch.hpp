// Flips cells that are two-state chains, of which independent coins are a special case.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <coinsim/devices/cell_pipeline.hpp>
#include <coinsim/devices/coin_patch.hpp>

namespace coinsim {

class ChainPatch : public CoinPatch {
public:
    ChainPatch(const Region& region, CellPipeline pipeline, const RandomStream& stream);

    void flip(const FlipRequest& request, Coin* coins) override;

private:
    void load(Chains chains);
    void update_cells();
    void flip_chains(const FlipRequest& request, Coin* coins);
    void catch_up(std::span<const std::uint32_t> rows, std::uint64_t flip);
    void compare(const Thresholds& thresholds, const FlipRequest& request, Coin* coins) const;

    CellPipeline pipeline_;
    RandomStream stream_;
    Thresholds after_zero_;
    std::optional<Thresholds> after_one_;  ///< Absent while flips are independent.

    std::vector<std::uint32_t> all_rows_;
    std::vector<Coin> state_;  ///< Each cell's outcome just before its row's next flip.
    std::vector<std::uint64_t> next_flip_;  ///< For each row.
};

}  // namespace coinsim
