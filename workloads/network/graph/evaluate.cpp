#include <algorithm>

#include <coinsim/core/buffer_sharing.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/core/matrix_product.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/workloads/network/graph/channel_kernel.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>

namespace coinsim {
namespace {

void convolve_patches(const Affine& affine, const Window& window, ScatteredMatrix patches,
                      std::span<float> sums) {
    const std::size_t width = affine.columns / window.groups;
    if (width == 1 && window.channels == window.groups) {
        add_weighted_taps(patches, window.channels, affine.weights.data(), sums.data());
        return;
    }
    const MatrixView weights(affine.weights, affine.rows, affine.columns);
    for (std::size_t group = 0; group < window.groups; ++group) {
        multiply_add(patches, weights.column_range(group * width, width),
                     sums.subspan(group * width), affine.columns);
        patches.data += window.channels / window.groups;
    }
}

void convolve(const Node& node, const float* images, std::size_t items, std::span<float> output) {
    thread_local Scratch<float> room;
    const Affine& affine = *node.affine;
    const Window& window = *node.window;
    const float* padded = window.pad(images, items, 0.0F, room);
    const std::vector<std::size_t> starts = window.patch_starts(items);
    const std::vector<std::size_t> entries = window.entry_offsets(window.channels / window.groups);
    // Few enough patches to keep their sums in the cache, and enough to repay packing the weights.
    const std::size_t run = affine.rows <= 64 ? 192 : 1200;
    for (std::size_t first = 0; first < starts.size(); first += run) {
        const std::size_t count = std::min(run, starts.size() - first);
        const auto sums = output.subspan(first * affine.columns, count * affine.columns);
        repeat_row(affine.bias, sums);
        convolve_patches(affine, window, {padded, std::span(starts).subspan(first, count), entries},
                         sums);
        rectify(sums.first(node.relu ? sums.size() : 0));
    }
}

/// Gives each value up to `last` a buffer that no other value needs at the same time.
std::vector<std::size_t> assign_buffers(const Graph& graph, std::size_t last) {
    std::vector<std::size_t> last_use(last + 1);
    for (std::size_t value = 1; value <= last; ++value) {
        for (const std::size_t input : graph.nodes[value - 1].inputs) {
            last_use[input] = value;
        }
    }
    return share_buffers(last_use);
}

/// Enough inputs to repay a pass over the weights, and few enough to keep the values small.
std::size_t inputs_per_run(const Graph& graph, std::size_t items) {
    std::size_t largest = element_count(graph.input_shape);
    for (const Node& node : graph.nodes) {
        largest = std::max(largest, element_count(node.shape));
    }
    const std::size_t most = std::clamp<std::size_t>((1U << 18) / largest, 4, 192);
    return std::clamp<std::size_t>(ceil_div(items, thread_count()), 1, most);
}

void evaluate_run(const Graph& graph, const std::vector<std::size_t>& buffer_of,
                  std::span<const float> inputs, std::size_t items, std::span<float> result) {
    thread_local std::vector<Scratch<float>> buffers;
    buffers.resize(std::max(buffers.size(), buffer_of.size()));
    std::vector<std::span<const float>> values{inputs};
    while (values.size() < buffer_of.size()) {
        const Node& node = graph.nodes[values.size() - 1];
        std::vector<std::span<const float>> operands(node.inputs.size());
        std::transform(node.inputs.begin(), node.inputs.end(), operands.begin(),
                       [&](std::size_t input) { return values[input]; });
        const std::size_t size = items * element_count(node.shape);
        const std::span output(buffers[buffer_of[values.size()]].reserve(size), size);
        evaluate_node(node, operands, items, output);
        values.emplace_back(output);
    }
    std::copy(values.back().begin(), values.back().end(), result.begin());
}

}  // namespace

void evaluate_node(const Node& node, std::span<const std::span<const float>> inputs,
                   std::size_t items, std::span<float> output) {
    if (items == 0) {
        return;
    }
    output = output.first(items * element_count(node.shape));
    if (node.window) {
        convolve(node, inputs[0].data(), items, output);
        return;
    }
    if (const Affine* affine = node.affine.get()) {
        repeat_row(affine->bias, output);
        multiply_add({inputs[0], items, affine->rows},
                     {affine->weights, affine->rows, affine->columns}, output);
    } else {
        node.operation->apply(inputs, items, output);
    }
    if (node.relu) {
        rectify(output);
    }
}

std::vector<float> evaluate_value(const Graph& graph, std::size_t value,
                                  std::span<const float> inputs, std::size_t items) {
    const std::size_t input_size = element_count(graph.input_shape);
    const std::size_t size = element_count(value_shape(graph, value));
    const std::vector<std::size_t> buffer_of = assign_buffers(graph, value);
    std::vector<float> result(items * size);
    parallel_runs(items, inputs_per_run(graph, items), [&](std::size_t begin, std::size_t end) {
        evaluate_run(graph, buffer_of,
                     inputs.subspan(begin * input_size, (end - begin) * input_size), end - begin,
                     std::span(result).subspan(begin * size));
    });
    return result;
}

std::vector<float> evaluate(const Graph& graph, std::span<const float> inputs, std::size_t items) {
    return evaluate_value(graph, graph.nodes.size(), inputs, items);
}

}  // namespace coinsim
