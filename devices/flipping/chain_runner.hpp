// Steps the two-state chains of a patch. Independent coins are the case with no memory.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <coinsim/devices/flipping/tosser.hpp>

namespace coinsim {

class ChainRunner {
public:
    ChainRunner(const Region& region, std::unique_ptr<Tosser> tosser);

    /// Brings every row up to `flip`. Call it before the models change.
    void settle(std::uint64_t flip);
    /// Makes `chains` hold from `flip` on.
    void load(Chains chains, std::uint64_t flip);

    bool has_memory() const { return has_memory_; }
    /// Starts chains with memory in their stationary law, which has these probabilities.
    void start(std::vector<float> probability, const RandomStream& stream);

    /// As CoinPatch::flip.
    void flip(const FlipRequest& request, Coin* coins);

private:
    void flip_chains(const FlipRequest& request, Coin* coins);
    void wake(std::span<const std::uint32_t> rows, std::uint64_t flip);
    void put_back();
    void catch_up(std::span<const std::uint32_t> rows, std::uint64_t flip);

    Region region_;
    std::unique_ptr<Tosser> tosser_;
    bool has_memory_ = false;

    std::vector<std::uint32_t> all_rows_;
    std::vector<Coin> state_;  ///< Each cell's outcome just before its row's next flip.
    std::vector<std::uint64_t> next_flip_;  ///< For each row.

    /// The rows of the last request keep their state side by side, since the next request often
    /// goes on with them. Their entries above are stale until `put_back`.
    std::vector<std::uint32_t> awake_rows_;
    std::vector<Coin> awake_state_;
    std::uint64_t awake_next_flip_ = 0;
};

}  // namespace coinsim
