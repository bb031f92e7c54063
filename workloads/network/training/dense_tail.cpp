#include <algorithm>

#include <coinsim/workloads/network/training/dense_tail.hpp>

namespace coinsim {
namespace {

bool is_dense_node(const Node& node) {
    return node.affine && !node.window;
}

DenseLayer layer_of_node(const Node& node) {
    const Affine& affine = *node.affine;
    DenseLayer layer{Matrix(affine.rows, affine.columns), Matrix(1, affine.columns), node.relu};
    std::ranges::copy(affine.weights, layer.weights.values.begin());
    std::ranges::copy(affine.bias, layer.bias.values.begin());
    return layer;
}

}  // namespace

DenseTail dense_tail(const Graph& graph) {
    std::size_t first = graph.nodes.size();
    while (first > 0 && is_dense_node(graph.nodes[first - 1]) &&
           (first == graph.nodes.size() || graph.nodes[first].inputs[0] == first)) {
        --first;
    }
    DenseTail tail{{}, first};
    for (const Node& node : std::span(graph.nodes).subspan(first)) {
        tail.network.layers.push_back(layer_of_node(node));
    }
    const bool follows_dense =
        std::ranges::any_of(std::span(graph.nodes).first(first), is_dense_node);
    tail.first_dropped = follows_dense || tail.network.layers.size() == 1 ? 0 : 1;
    return tail;
}

}  // namespace coinsim
