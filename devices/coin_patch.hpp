// A part of a coin array that one thread can flip by itself.
#pragma once

#include <coinsim/devices/flip_kernel.hpp>
#include <coinsim/devices/region.hpp>

namespace coinsim {

/// Every cell flips at every flip of the array, but only those that someone looks at are
/// computed. A coin does not depend on which others were asked for.
class CoinPatch {
public:
    explicit CoinPatch(const Region& region) : region_(region) {}
    virtual ~CoinPatch() = default;

    const Region& region() const { return region_; }

    /// Writes coins[flip][row of the request][patch_width], with room for `coin_slack` more.
    /// Rows count from the patch's first. A request starts after the end of the one before it.
    virtual void flip(const FlipRequest& request, Coin* coins) = 0;

    /// If so, requests may come in any order, and from several threads at once.
    virtual bool is_stateless() const { return false; }

private:
    Region region_;
};

}  // namespace coinsim
