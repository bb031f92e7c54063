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

/// Calls `map(values, results)`, at the cost of about one multiply-add for each value.
template <class Map>
Tensor map_all(const Call& call, const Tensor& x, Map map) {
    const auto kernel = [map, size = x.size()](auto from, float* to) { map({from[0], size}, to); };
    return call.compute({{x}, x.shape, x.order, kernel, x.size(), x.size()});
}

template <class Function>
Tensor map_values(const Call& call, const Tensor& x, Function function) {
    return map_all(call, x, [function](std::span<const float> values, float* results) {
        std::ranges::transform(values, results, function);
    });
}

}  // namespace coinsim::importer
