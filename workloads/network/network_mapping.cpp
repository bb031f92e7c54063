#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/convolution_mapping.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/layer_choice.hpp>
#include <coinsim/workloads/network/layer_mapping.hpp>
#include <coinsim/workloads/network/network_mapping.hpp>

namespace coinsim {
namespace {

using ScalesByNode = std::map<std::size_t, CrossbarScales>;

std::shared_ptr<const ScalesByNode> scales_for(const NetworkInputs& inputs,
                                               const NetworkOptions& options,
                                               const std::vector<std::size_t>& nodes) {
    if (options.sampling != Sampling::synapse || options.weight_scaling == WeightScaling::none ||
        inputs.graph().trained_for_coins) {
        return nullptr;
    }
    const std::string detail = fmt::format("{} {} {}", options.coins_per_synapse,
                                           options.flips_per_use(), fmt::join(nodes, ","));
    return inputs.from_calibration<ScalesByNode>(detail, [&] {
        return choose_scales(inputs.graph(), nodes, inputs.calibration(), options.coins_per_synapse,
                             options.flips_per_use());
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
    NetworkPlan digital = map_digital(graph);
    if (!options.is_sampled()) {
        return digital;
    }
    const std::vector<std::size_t> nodes = sampled_nodes(graph, options);
    const auto is_convolution = [&](std::size_t index) {
        return graph.nodes[index].window.has_value();
    };
    if (options.flips_per_use() && std::ranges::none_of(nodes, is_convolution)) {
        throw InputError(
            "{}: workload.kernel_sampling is not used: no sampled layer is a convolution.",
            options.network.string());
    }
    const auto scales = scales_for(inputs, options, nodes);
    NetworkPlan plan{digital.input_width};
    std::size_t spare_value = graph.nodes.size() + 1;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        if (!std::ranges::binary_search(nodes, index)) {
            plan.steps.push_back(std::move(digital.steps[index]));
            continue;
        }
        SampledLayer layer =
            options.sampling == Sampling::synapse
                ? synapse_layer(node, scales ? &scales->at(index) : nullptr, options)
                : dropout_layer(*node.affine, device.precision(), options);
        layer.input = node.inputs[0];
        layer.output = index + 1;
        layer.relu = node.relu;
        if (node.window) {
            layer.flip_per_use = options.flips_per_use();
            append_convolution(plan, std::move(layer), *node.window, spare_value);
        } else {
            plan.steps.emplace_back(std::move(layer));
        }
    }
    return plan;
}

}  // namespace coinsim
