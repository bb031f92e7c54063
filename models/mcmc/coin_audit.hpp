// Measures how far the coins that reach the block are from independent and fair.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <coinsim/devices/region.hpp>

namespace coinsim::mcmc {

/// With coins as ±1, a fault is their mean, or the mean product of two coins at some distance.
struct CoinFault {
    std::string name;
    double size = 0;
};

class CoinAudit {
public:
    static constexpr std::uint64_t least_coins = std::uint64_t{1} << 22;
    /// Four standard errors at `least_coins`.
    static constexpr double threshold = 0.002;

    explicit CoinAudit(const ArrayShape& shape);

    /// Takes whole flips of the array.
    void add(std::span<const std::uint8_t> coins);
    bool has_enough() const { return coins_ >= least_coins; }

    /// The largest of the bias, and the correlations along a row, down a column and in time.
    CoinFault worst_fault() const;

private:
    std::array<std::size_t, 3> lags_;
    std::vector<std::uint8_t> window_;  ///< The flip before, then the new ones.
    std::uint64_t coins_ = 0;
    std::uint64_t ones_ = 0;
    std::array<std::uint64_t, 3> changes_{};
};

}  // namespace coinsim::mcmc
