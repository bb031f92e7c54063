// Puts the weights of one node on a crossbar.
#pragma once

#include <coinsim/devices/bias.hpp>
#include <coinsim/models/crossbar/plan.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/network/network_options.hpp>
#include <coinsim/workloads/network/scaling/weight_scaling.hpp>

namespace coinsim {

/// Each weight w becomes a coin that gives sign(w) with probability |w|, after any scales.
SampledLayer synapse_layer(const Node& node, const CrossbarScales* scales,
                           const NetworkOptions& options);

/// The cells store 8-bit weights, and coins drop rows or cells.
SampledLayer dropout_layer(const Affine& affine, const BiasPrecision& precision,
                           const NetworkOptions& options);

struct Int8Weights {
    std::vector<std::int8_t> values;
    std::vector<float> column_scale;
};

Int8Weights quantise_weights(const Affine& affine);

}  // namespace coinsim
