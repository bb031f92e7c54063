#include <algorithm>
#include <cmath>

#include <coinsim/workloads/network/deterministic.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/layer_mapping.hpp>
#include <coinsim/workloads/network/mistakes.hpp>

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

}  // namespace

DeterministicAccuracy deterministic_accuracy(const NetworkInputs& inputs,
                                             const std::function<void()>& keep_going) {
    const auto accuracy = [&](const Graph& graph) {
        const std::size_t total = inputs.data().size();
        const std::size_t wrong = find_mistakes(graph, inputs.data(), keep_going).size();
        return static_cast<double>(total - wrong) / static_cast<double>(total);
    };
    return {accuracy(inputs.graph()), accuracy(in_int8(inputs.graph()))};
}

}  // namespace coinsim
