// Charges a ledger for an array of coins: its flips, its bias, its mitigations and its area.
#pragma once

#include <optional>

#include <coinsim/devices/device.hpp>
#include <coinsim/models/ledger.hpp>

namespace coinsim {

struct CoinUse {
    ArrayShape shape;
    double flips = 0;  ///< Flip intervals of the whole array, in each of which a cell gives a coin.
    double flip_interval_s = 1e-9;
    /// Over the cells, in V² or A². Without it, they are taken to be set to ½.
    std::optional<double> mean_square_drive;
    double trims = 0;                    ///< How often the array was trimmed.
    double trim_flip_interval_s = 1e-9;  ///< Between the flips of a trim.
};

/// Flips of single devices, with those that conditioning and trim use up.
double device_flips(const Device& device, const CoinUse& use);

void charge_coins(Ledger& ledger, const Device& device, const CoinUse& use);

}  // namespace coinsim
