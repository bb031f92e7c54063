#include <algorithm>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/matrix_product.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>

namespace coinsim {
namespace {

void fill_with_bias(const Affine& affine, std::span<float> output) {
    for (std::size_t first = 0; first < output.size(); first += affine.columns) {
        std::copy(affine.bias.begin(), affine.bias.end(), &output[first]);
    }
}

/// With one channel to a group, a matrix product would be one column wide.
void convolve_each_channel(const Affine& affine, const Window& window, const float* images,
                           std::span<float> output) {
    const std::size_t channels = affine.columns;
    fill_with_bias(affine, output);
    for (std::size_t position = 0; position < output.size() / channels; ++position) {
        float* sums = &output[position * channels];
        window.for_each_tap(position, [&](std::size_t tap, std::size_t offset) {
            const float* weights = &affine.weights[tap * channels];
            for (std::size_t channel = 0; channel < channels; ++channel) {
                sums[channel] += images[offset + channel] * weights[channel];
            }
        });
    }
}

void convolve(const Affine& affine, const Window& window, const float* images,
              std::span<float> output) {
    thread_local Scratch<float> scratch;
    const std::size_t positions = output.size() / affine.columns;
    const std::size_t width = affine.columns / window.groups;
    // Wide layers take more patches at a time, to repay the packing of their weights.
    const std::size_t most = width <= 64 ? 96 : 400;
    const std::size_t run = round_up(ceil_div(positions, ceil_div(positions, most)), 6);
    const std::span patches(scratch.reserve(run * affine.rows), run * affine.rows);
    const MatrixView weights(affine.weights, affine.rows, affine.columns);
    for (std::size_t first = 0; first < positions; first += run) {
        const std::size_t count = std::min(run, positions - first);
        const auto sums = output.subspan(first * affine.columns, count * affine.columns);
        fill_with_bias(affine, sums);
        for (std::size_t group = 0; group < window.groups; ++group) {
            window.gather(images, group, first, count, patches.data());
            multiply_add({patches, count, affine.rows}, weights.column_range(group * width, width),
                         sums.subspan(group * width), affine.columns);
        }
    }
}

void apply_affine(const Node& node, std::span<const float> input, std::span<float> output) {
    const Affine& affine = *node.affine;
    if (!node.window) {
        fill_with_bias(affine, output);
        multiply_add({input, output.size() / affine.columns, affine.rows},
                     {affine.weights, affine.rows, affine.columns}, output);
    } else if (node.window->groups == affine.columns && node.window->channels == affine.columns) {
        convolve_each_channel(affine, *node.window, input.data(), output);
    } else {
        convolve(affine, *node.window, input.data(), output);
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
    std::vector<std::size_t> buffer_of(last + 1);
    std::vector<std::size_t> busy_until(last + 1);
    for (std::size_t value = 1; value <= last; ++value) {
        const auto idle = std::find_if(busy_until.begin(), busy_until.end(),
                                       [&](std::size_t until) { return until < value; });
        *idle = last_use[value];
        buffer_of[value] = idle - busy_until.begin();
    }
    return buffer_of;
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
    if (node.affine) {
        apply_affine(node, inputs[0], output);
    } else {
        node.operation->apply(inputs, items, output);
    }
    if (node.relu) {
        for (float& value : output) {
            value = std::max(value, 0.0F);
        }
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
