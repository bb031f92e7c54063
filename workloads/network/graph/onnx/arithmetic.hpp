// Arithmetic on whole tensors, from which other operators are put together.
#pragma once

#include <algorithm>
#include <vector>

#include <coinsim/workloads/network/graph/onnx/call.hpp>

namespace coinsim::importer {

enum class Arithmetic { add, subtract, multiply, divide, power, larger, smaller, equal, leak };

/// With NumPy's broadcasting. A constant for each column is folded into the layer that gives `a`.
Tensor combine(const Call& call, Arithmetic kind, Tensor a, Tensor b);

Shape broadcast_shape(const Shape& a, const Shape& b);

enum class Reduction { sum, mean, largest, product };

/// The reduced axes stay, with length 1.
Tensor reduce(const Call& call, Reduction kind, const Tensor& x, const Axes& axes);

/// Applies a function to each value, at the cost of about one multiply-add.
template <class Function>
Tensor map_values(const Call& call, const Tensor& x, Function function) {
    const auto kernel = [function, size = x.size()](auto from, float* to) {
        std::transform(from[0], from[0] + size, to, function);
    };
    return call.compute({{x}, x.shape, x.order, kernel, x.size(), x.size()});
}

}  // namespace coinsim::importer
