// The chain of dense layers that ends a graph: the part that fine-tuning changes.
#pragma once

#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/network/training/dense_network.hpp>

namespace coinsim {

struct DenseTail {
    DenseNetwork network;  ///< No layers, if the graph ends otherwise.
    std::size_t first_node = 0;
    /// Dropout acts on every dense layer of the graph but the first, unless that is the only one.
    std::size_t first_dropped = 0;
};

DenseTail dense_tail(const Graph& graph);

}  // namespace coinsim
