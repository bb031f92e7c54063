// One device for each cell of a patch, followed through device time.
#pragma once

#include <cstdint>
#include <optional>

#include <coinsim/devices/coin_patch.hpp>
#include <coinsim/devices/flipping/cell_setter.hpp>
#include <coinsim/devices/flipping/chain_runner.hpp>
#include <coinsim/devices/mitigations/trimmer.hpp>

namespace coinsim {

struct PatchPlan {
    PatchSite site;
    RandomStream shared_stream;
    FlipTiming timing;
    std::uint64_t steps = 1;  ///< Steps of the chain in one flip of the patch.
    TrimPlan trim;
};

/// Whether every flip of the device must be worked out by itself, so that `steps` must be 1.
bool needs_single_flips(const Device& device);

class ChainPatch : public CoinPatch {
public:
    /// `requested` has a probability for each cell, padding included.
    ChainPatch(const Device& device, const PatchPlan& plan, std::span<const float> requested);

    void flip(const FlipRequest& request, Coin* coins) override;
    bool is_stateless() const override;

    std::uint64_t saturated_cells() const { return saturated_cells_; }
    double square_drives() const { return square_drives_; }

private:
    std::uint64_t next_update() const;
    void update();

    CellPipeline pipeline_;
    ChainRunner runner_;
    std::optional<Trimmer> trimmer_;
    bool by_thresholds_;
    std::uint64_t next_update_ = no_update;
    std::uint64_t saturated_cells_ = 0;
    double square_drives_ = 0;
};

}  // namespace coinsim
