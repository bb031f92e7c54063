#include <algorithm>
#include <cmath>

#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/deterministic.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/layer_mapping.hpp>

namespace coinsim {
namespace {

/// Runs a node on inputs that are rounded to 8 bits: unsigned, unless one is negative.
class Int8Node : public NodeOperation {
public:
    explicit Int8Node(Node node) : node_(std::move(node)) {
        Affine rounded = *node_.affine;
        const Int8Weights stored = quantise_weights(rounded);
        for (std::size_t first = 0; first < stored.values.size(); first += rounded.columns) {
            for (std::size_t column = 0; column < rounded.columns; ++column) {
                rounded.weights[first + column] =
                    static_cast<float>(stored.values[first + column]) * stored.column_scale[column];
            }
        }
        node_.affine = std::make_shared<const Affine>(std::move(rounded));
    }

    void apply(std::span<const std::span<const float>> inputs, std::size_t items,
               std::span<float> output) const override {
        std::vector<float> rounded(inputs[0].begin(), inputs[0].end());
        const std::size_t width = rounded.size() / items;
        for (std::size_t item = 0; item < items; ++item) {
            round_to_bytes({&rounded[item * width], width});
        }
        const std::span<const float> input = rounded;
        evaluate_node(node_, {&input, 1}, items, output);
    }

private:
    static void round_to_bytes(std::span<float> values) {
        float least = 0;
        float greatest = 1e-30F;
        for (const float value : values) {
            least = std::min(least, value);
            greatest = std::max(greatest, value);
        }
        const float step = least < 0 ? std::max(greatest, -least) / 127 : greatest / 255;
        for (float& value : values) {
            value = step *
                    static_cast<float>(static_cast<int>(value / step + std::copysign(0.5F, value)));
        }
    }

    Node node_;
};

Graph in_int8(Graph graph) {
    for (Node& node : graph.nodes) {
        if (node.affine) {
            node = {.name = node.name,
                    .inputs = node.inputs,
                    .shape = node.shape,
                    .operation = std::make_shared<Int8Node>(node)};
        }
    }
    return graph;
}

std::size_t count_correct(std::span<const float> logits, std::span<const std::int32_t> labels,
                          const std::vector<std::int32_t>& outputs) {
    const std::size_t width = logits.size() / labels.size();
    std::size_t correct = 0;
    for (std::size_t input = 0; input < labels.size(); ++input) {
        const auto logit = [&](std::int32_t output) { return logits[input * width + output]; };
        correct +=
            std::ranges::max_element(outputs, {}, logit) - outputs.begin() == labels[input] ? 1 : 0;
    }
    return correct;
}

}  // namespace

DeterministicAccuracy deterministic_accuracy(const NetworkInputs& inputs,
                                             const std::function<void()>& keep_going) {
    constexpr std::size_t values_per_chunk = 1 << 20;
    const Graph& graph = inputs.graph();
    const Graph int8 = in_int8(graph);
    const DataSet& data = inputs.data();
    const std::vector<std::int32_t> outputs = inputs.outputs();
    const std::size_t width = element_count(graph.input_shape);
    const std::size_t chunk = std::max(values_per_chunk / width, 2 * thread_count());
    std::vector<float> values;
    double correct = 0;
    double int8_correct = 0;
    for (std::size_t first = 0; first < data.size(); first += chunk) {
        keep_going();
        const std::size_t count = std::min(chunk, data.size() - first);
        values.resize(count * width);
        parallel_by_size(count, width, [&](std::size_t begin, std::size_t end) {
            data.read(first + begin, end - begin, {&values[begin * width], (end - begin) * width});
        });
        const auto labels = data.labels().subspan(first, count);
        correct +=
            static_cast<double>(count_correct(evaluate(graph, values, count), labels, outputs));
        int8_correct +=
            static_cast<double>(count_correct(evaluate(int8, values, count), labels, outputs));
    }
    const auto total = static_cast<double>(data.size());
    return {correct / total, int8_correct / total};
}

}  // namespace coinsim
