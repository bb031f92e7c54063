// The two ways in which the update rules use fair coins.
#pragma once

#include <cstdint>
#include <span>

namespace coinsim::mcmc {

class Coins {
public:
    virtual ~Coins() = default;

    /// Fills each word with `bits` coins, at most 32.
    virtual void words(int bits, std::span<std::uint32_t> out) = 0;
    /// True with this probability. At or below 0, and at or above 1, it takes no coins.
    virtual bool chance(double probability) = 0;
};

}  // namespace coinsim::mcmc
