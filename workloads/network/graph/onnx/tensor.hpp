// A tensor of an ONNX file while it is imported: a constant, or a view of a value of the graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim::importer {

using Axes = std::vector<std::size_t>;
using Integers = std::vector<std::int64_t>;

struct Tensor {
    /// As the file sees it, for a batch of one.
    Shape shape;
    /// The axes as they lie in memory, outermost first. A transpose changes only this.
    Axes order;
    std::shared_ptr<const std::vector<float>> constant;
    std::size_t value = 0;  ///< Of the graph, if this is no constant.
    bool is_integer = false;
    bool is_shared = false;  ///< Whether a second operator reads the same value.

    std::size_t rank() const { return shape.size(); }
    std::size_t size() const { return element_count(shape); }

    /// How far apart in memory neighbours are along each axis; 0 for an axis of length 1.
    Axes strides() const;
    /// The index of an axis that may be counted from the end.
    std::size_t axis(std::int64_t index) const;
    /// The same memory, read in C order with another shape.
    Tensor viewed_as(Shape new_shape) const;
    /// Leading axes of length 1 are added, as broadcasting does.
    Tensor with_rank(std::size_t new_rank) const;
    /// The values of a constant. Throws InputError for any other tensor.
    const std::vector<float>& floats() const;
    Integers integers() const;
};

/// 0, 1, 2, ...
Axes c_order(std::size_t rank);

/// values[order[0]], values[order[1]], ...
Axes permuted(const Axes& values, const Axes& order);

/// The number of values. Throws InputError past the limit for one tensor.
std::size_t tensor_size(const Shape& shape);

Tensor constant_tensor(Shape shape, std::vector<float> values, bool is_integer = false);

}  // namespace coinsim::importer
