// A trained network, as a list of nodes in the order in which they run.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <coinsim/core/window.hpp>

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
class NodeOperation {
public:
    virtual ~NodeOperation() = default;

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
    std::shared_ptr<const NodeOperation> operation;
    bool relu = false;  ///< Whether a ReLU follows, as part of this node.
    /// Set for a convolution, which applies `affine` to each patch of its input. The groups of a
    /// convolution share out the columns in order, and each has patches of its own.
    std::optional<Window> window;
    std::size_t additions = 0;  ///< Of `operation`, for one input. Comparisons count too.
    std::size_t multiplications = 0;
};

/// The last node gives the logits: a closing Softmax or LogSoftmax is left out. The input is laid
/// out as the file says, and the images between convolutions have their channels last.
struct Graph {
    Shape input_shape;
    std::vector<Node> nodes;
    bool trained_for_coins = false;
};

std::size_t element_count(const Shape& shape);

const Shape& value_shape(const Graph& graph, std::size_t value);

/// Such as "3×32×32".
std::string shape_text(const Shape& shape);

}  // namespace coinsim
