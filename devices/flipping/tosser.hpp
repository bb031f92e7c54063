// Decides what each cell would give after a 0 and after a 1, for the chains that hold at present.
#pragma once

#include <cstdint>
#include <memory>

#include <coinsim/devices/flipper.hpp>
#include <coinsim/devices/flipping/cell_pipeline.hpp>

namespace coinsim {

class Tosser {
public:
    virtual ~Tosser() = default;

    /// Both take what `CellPipeline::evaluate` gave.
    virtual bool has_memory(const Chains& chains) const = 0;
    virtual void load(Chains chains, bool has_memory) = 0;
    /// Both are laid out as CoinPatch::flip's coins. Without memory `after_one` is null.
    virtual void toss(const FlipRequest& request, Coin* after_zero, Coin* after_one) = 0;
};

/// The fast way, for probabilities that hold over many flips. One toss covers `steps` flips.
std::unique_ptr<Tosser> threshold_tosser(const Region& region, const RandomStream& stream,
                                         std::uint64_t steps);

/// For a model that draws the coins with `flipper`, or else one that acts on each flip.
std::unique_ptr<Tosser> row_tosser(CellPipeline& pipeline, std::unique_ptr<Flipper> flipper,
                                   const PatchSite& site);

}  // namespace coinsim
