#include <algorithm>
#include <set>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/layer_choice.hpp>

namespace coinsim {
namespace {

/// The nodes with weights that one entry of `layers` stands for.
std::vector<std::size_t> layers_called(const Graph& graph, const std::string& word) {
    const auto count =
        std::ranges::count_if(graph.nodes, [](const Node& node) { return node.affine != nullptr; });
    std::vector<std::size_t> found;
    std::ptrdiff_t number = 0;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        if (!node.affine) {
            continue;
        }
        ++number;
        if (word == "all" || word == (node.window ? "convolutions" : "dense") ||
            word == node.name || word == std::to_string(number) ||
            word == std::to_string(number - count - 1)) {
            found.push_back(index);
        }
    }
    return found;
}

std::string layers_in_words(const Graph& graph) {
    std::string text;
    std::size_t number = 0;
    for (const std::size_t index : layers_called(graph, "all")) {
        const Node& node = graph.nodes[index];
        text += fmt::format("\n  {} \"{}\": {}, {}×{}", ++number, node.name,
                            node.window ? "convolution" : "dense", node.affine->rows,
                            node.affine->columns);
    }
    return text;
}

std::vector<std::size_t> default_layers(const Graph& graph, const NetworkOptions& options) {
    const bool is_dropout = options.sampling != Sampling::synapse;
    std::vector<std::size_t> nodes = layers_called(graph, is_dropout ? "dense" : "all");
    if (is_dropout && !nodes.empty()) {
        nodes.erase(nodes.begin());
    }
    if (nodes.empty()) {
        throw InputError(
            "{}: the network has no {}. Set workload.layers, or set workload.sampling to "
            "\"none\".{}",
            options.network.string(),
            is_dropout ? "second dense layer for dropout" : "layer to sample",
            layers_in_words(graph));
    }
    return nodes;
}

}  // namespace

std::vector<std::size_t> sampled_nodes(const Graph& graph, const NetworkOptions& options) {
    if (options.layers.empty()) {
        return default_layers(graph, options);
    }
    std::set<std::size_t> nodes;
    for (const std::string& word : options.layers) {
        const std::vector<std::size_t> found = layers_called(graph, word);
        if (found.empty()) {
            throw InputError(
                "{}: workload.layers has \"{}\", which matches no layer. Give \"all\", \"dense\", "
                "\"convolutions\", or a number or name from this list:{}",
                options.network.string(), word, layers_in_words(graph));
        }
        nodes.insert(found.begin(), found.end());
    }
    return {nodes.begin(), nodes.end()};
}

}  // namespace coinsim
