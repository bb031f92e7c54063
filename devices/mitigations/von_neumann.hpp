// Von Neumann pairing: 10 gives a 1, 01 gives a 0, and equal pairs are discarded.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <coinsim/devices/coin_patch.hpp>

namespace coinsim {

/// Each cell queues its coins. The whole patch flips another pair whenever a cell has none, and
/// a cell whose queue is full loses its coin.
class VonNeumannPatch : public CoinPatch {
public:
    /// A recording is finite, so none of its flips is skipped, or read before it is needed.
    VonNeumannPatch(std::unique_ptr<CoinPatch> flips, bool is_recording);

    void flip(const FlipRequest& request, Coin* coins) override;

    /// Leaves the flips before this one unused. Queued coins are kept.
    void skip_to(std::uint64_t flip);

    /// Goes on until each cell has given `coins` in all, and returns the flips that it has used.
    std::uint64_t flips_for(std::uint64_t coins);
    /// The most flips by which a coin came later than the usual number for each would have it.
    std::int64_t worst_lag() const { return worst_lag_; }

private:
    void fill_queues();
    void draw_pair();
    void drop_coin();

    std::unique_ptr<CoinPatch> flips_;
    std::vector<std::uint32_t> all_rows_;
    std::vector<std::uint32_t> queue_;    ///< For each cell; the oldest coin is the lowest bit.
    std::vector<std::uint32_t> end_;      ///< The one bit above the queue's newest coin.
    std::vector<std::uint32_t> is_real_;  ///< 1, or 0 for padding.
    bool is_recording_;
    std::uint64_t batch_pairs_;
    std::vector<Coin> batch_;
    std::uint64_t batch_end_ = 0;  ///< The first pair that is not in the batch.
    std::uint64_t next_pair_ = 0;  ///< In device time, so it counts skipped pairs too.
    std::uint64_t used_pairs_ = 0;
    std::uint64_t coins_ = 0;
    std::int64_t worst_lag_ = 0;
};

}  // namespace coinsim
