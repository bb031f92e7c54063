// What training needs to know of a device, measured by flipping it.
#pragma once

#include <optional>
#include <vector>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/device.hpp>

namespace coinsim {

/// The default is an ideal coin.
struct CoinResponse {
    /// The signed mean of a coin over chips and flips, for evenly spaced weights from −1 to 1.
    /// Empty if it equals the weight. It holds rounding, limits, offsets and stuck cells.
    std::vector<float> mean;
    /// The variance of the mean of 32 independent flips, over that of 32 successive flips of one
    /// cell. Variation, drift and correlation bring it below 1: more samples do not undo them.
    float fresh_share = 1;
    BiasPrecision precision;

    /// The weight that the device's bias bits can hold. Stochastic rounding is left to the chip.
    float rounded(float weight) const;
};

CoinResponse measure_response(const Device& device, double flip_interval_s,
                              const RandomStream& stream);

}  // namespace coinsim
