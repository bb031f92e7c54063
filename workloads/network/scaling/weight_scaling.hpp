// Fits a network that was trained with no thought of coins onto crossbars.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

/// weight(r, c) = rows[r] × columns[c] × a signed probability, which is clipped to [−1, 1]. An
/// empty list of scales means ones, and costs the hardware nothing.
struct CrossbarScales {
    std::vector<float> rows;
    std::vector<float> columns;
    std::vector<float> bias;  ///< Replaces the layer's bias.
};

/// By node. The scales keep the coins' noise small. The biases undo the shift that it still gives
/// each neuron's mean output, over at most 1,000 of the calibration inputs. No label is read.
std::map<std::size_t, CrossbarScales> choose_scales(const Graph& graph,
                                                    std::span<const std::size_t> sampled_nodes,
                                                    const DataSet& calibration,
                                                    std::size_t coins_per_synapse,
                                                    bool flips_per_use = false);

}  // namespace coinsim
