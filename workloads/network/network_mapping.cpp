#include <map>

#include <fmt/format.h>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/layer_mapping.hpp>
#include <coinsim/workloads/network/network_mapping.hpp>

namespace coinsim {
namespace {

using ScalesByNode = std::map<std::size_t, CrossbarScales>;

/// Synapse sampling takes every dense layer, and dropout every one after the first.
std::vector<std::size_t> sampled_nodes(const Graph& graph, const NetworkOptions& options) {
    std::vector<std::size_t> nodes;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        if (graph.nodes[index].affine && !graph.nodes[index].window) {
            nodes.push_back(index);
        }
    }
    if (options.sampling != Sampling::synapse && !nodes.empty()) {
        nodes.erase(nodes.begin());
    }
    if (nodes.empty()) {
        throw InputError(
            "{}: the network has no layer to sample. Set workload.sampling to \"none\".",
            options.network.string());
    }
    return nodes;
}

std::shared_ptr<const ScalesByNode> scales_for(const NetworkInputs& inputs,
                                               const NetworkOptions& options,
                                               const std::vector<std::size_t>& nodes) {
    if (options.sampling != Sampling::synapse || options.weight_scaling == WeightScaling::none ||
        inputs.graph().trained_for_coins) {
        return nullptr;
    }
    const std::string detail =
        fmt::format("{} {}", options.coins_per_synapse, fmt::join(nodes, ","));
    return inputs.from_calibration<ScalesByNode>(detail, [&] {
        return choose_scales(inputs.graph(), nodes, inputs.calibration(),
                             options.coins_per_synapse);
    });
}

DigitalCost digital_cost(const Node& node) {
    const std::size_t width = element_count(node.shape);
    if (!node.affine) {
        return {node.multiplications, node.additions + (node.relu ? width : 0)};
    }
    return {width * node.affine->rows, node.relu ? 2 * width : width, node.affine->weights.size()};
}

}  // namespace

NetworkPlan map_digital(const Graph& graph) {
    NetworkPlan plan{element_count(graph.input_shape)};
    for (const Node& node : graph.nodes) {
        plan.steps.emplace_back(DigitalStep{
            node.inputs, plan.steps.size() + 1, element_count(node.shape), digital_cost(node),
            [&node](auto inputs, std::size_t items, std::span<float> output) {
                evaluate_node(node, inputs, items, output);
            }});
    }
    return plan;
}

NetworkPlan map_network(const NetworkInputs& inputs, const NetworkOptions& options,
                        const Device& device) {
    const Graph& graph = inputs.graph();
    NetworkPlan plan = map_digital(graph);
    if (!options.is_sampled()) {
        return plan;
    }
    const std::vector<std::size_t> nodes = sampled_nodes(graph, options);
    const auto scales = scales_for(inputs, options, nodes);
    for (const std::size_t index : nodes) {
        const Node& node = graph.nodes[index];
        SampledLayer layer =
            options.sampling == Sampling::synapse
                ? synapse_layer(node, scales ? &scales->at(index) : nullptr, options)
                : dropout_layer(*node.affine, device.precision(), options);
        layer.input = node.inputs[0];
        layer.output = index + 1;
        layer.uses = element_count(node.shape) / layer.columns;
        layer.relu = node.relu;
        plan.steps[index] = std::move(layer);
    }
    return plan;
}

}  // namespace coinsim
