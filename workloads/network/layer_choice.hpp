// Decides which layers of a network get coins.
#pragma once

#include <cstddef>
#include <vector>

#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/network/network_options.hpp>

namespace coinsim {

/// The indices of the nodes that `layers` picks, in rising order. Throws InputError if none.
std::vector<std::size_t> sampled_nodes(const Graph& graph, const NetworkOptions& options);

}  // namespace coinsim
