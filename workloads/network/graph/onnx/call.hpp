// One operator of the file with its operands, and the means to add it to the graph.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/graph/onnx/model_file.hpp>

namespace coinsim::importer {

/// Computes the result for one input of the network.
using Kernel = std::function<void(std::span<const float* const> operands, float* result)>;

struct Step {
    std::vector<Tensor> operands;
    Shape shape;
    Axes order;
    Kernel kernel;
    std::size_t additions = 0;
    std::size_t multiplications = 0;
};

struct Call {
    const ModelFile& model;
    const FileNode& node;
    Graph& graph;
    std::vector<std::optional<Tensor>> inputs;
    std::size_t output = 0;  ///< Which of the node's outputs is wanted.

    bool has_input(std::size_t index) const { return index < inputs.size() && inputs[index]; }
    const Tensor& input(std::size_t index) const;

    /// An attribute, or the input at `index` that stands for it in later versions of ONNX.
    std::optional<Tensor> setting(const std::string& name, std::size_t index = SIZE_MAX) const;
    Integers integers(const std::string& name, const Integers& otherwise,
                      std::size_t index = SIZE_MAX) const;
    std::int64_t integer(const std::string& name, std::int64_t otherwise) const;
    float number(const std::string& name, float otherwise, std::size_t index = SIZE_MAX) const;
    std::string text(const std::string& name, const std::string& otherwise) const;

    /// Adds a node, or works the result out at once if every operand is a constant.
    Tensor compute(const Step& step) const;
    /// Adds `added` as the node that gives a tensor of this shape and order.
    Tensor append(Node added, const Shape& shape, const Axes& order) const;
    /// The node that gives this tensor, if nothing else reads it, so that it may be changed.
    Node* sole_source(const Tensor& tensor) const;
    /// The same tensor with its axes in this order in memory; C order if none is given.
    Tensor arranged(const Tensor& tensor, std::optional<Axes> order = {}) const;
};

using Operators = std::map<std::string, std::function<Tensor(const Call&)>>;

Operators activation_operators();
Operators arithmetic_operators();
Operators layer_operators();
Operators pooling_operators();
Operators reduction_operators();
Operators selection_operators();
Operators shape_operators();

}  // namespace coinsim::importer
