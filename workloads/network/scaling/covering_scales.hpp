// Finds row and column scales that cover a layer's weights with little noise.
#pragma once

#include <span>
#include <vector>

#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

struct CoveringScales {
    std::vector<float> rows;  ///< At most 1. Empty if they would gain too little to pay for.
    std::vector<float> columns;

    float row(std::size_t index) const { return rows.empty() ? 1 : rows[index]; }
};

/// A weight w on a coin of scale s ≥ |w| adds x² |w| (s − |w|) to its column's variance. This
/// brings the sum over the layer near its least, given the mean x² of each row.
CoveringScales covering_scales(const Affine& layer, std::span<const float> row_power);

/// That sum, with any weight beyond its scale clipped to it.
double total_coin_variance(const Affine& layer, std::span<const float> row_power,
                           const CoveringScales& scales);

}  // namespace coinsim
