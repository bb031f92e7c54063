// A trained network, as a list of nodes in the order in which they run.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace coinsim {

/// The shape of a value for one input, with no batch axis.
using Shape = std::vector<std::size_t>;

/// y = x·weights + bias: the part of a network that a crossbar can hold.
struct Affine {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<float> weights;  ///< rows × columns
    std::vector<float> bias;     ///< One for each column.
};

/// Any other operation. It runs in float32, on the calling thread.
class Operation {
public:
    virtual ~Operation() = default;

    /// Each span holds the values of `items` inputs, one after another.
    virtual void apply(std::span<const std::span<const float>> inputs, std::size_t items,
                       std::span<float> output) const = 0;
};

struct Node {
    std::string name;
    /// Value 0 is the network's input, and value i + 1 is the output of node i.
    std::vector<std::size_t> inputs;
    Shape shape;
    std::shared_ptr<const Affine> affine;  ///< Exactly one of these two is set.
    std::shared_ptr<const Operation> operation;
    bool relu = false;  ///< Whether a ReLU follows, as part of this node.
};

/// The last node gives the logits: a closing Softmax or LogSoftmax is left out.
struct Graph {
    Shape input_shape;
    std::vector<Node> nodes;
    bool trained_for_coins = false;
};

}  // namespace coinsim
