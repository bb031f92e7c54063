// Runs a network in float32, with no coins.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

/// Runs one node and its ReLU on the calling thread. Each span holds `items` values in a row.
void evaluate_node(const Node& node, std::span<const std::span<const float>> inputs,
                   std::size_t items, std::span<float> output);

/// One value of the graph for each input. Inputs run in parallel, and the result for one does not
/// depend on the others or on the number of threads.
std::vector<float> evaluate_value(const Graph& graph, std::size_t value,
                                  std::span<const float> inputs, std::size_t items);

/// The logits of each input.
std::vector<float> evaluate(const Graph& graph, std::span<const float> inputs, std::size_t items);

}  // namespace coinsim
