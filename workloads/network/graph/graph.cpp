#include <functional>
#include <numeric>

#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

std::size_t element_count(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

const Shape& value_shape(const Graph& graph, std::size_t value) {
    return value == 0 ? graph.input_shape : graph.nodes[value - 1].shape;
}

std::string shape_text(const Shape& shape) {
    std::string text;
    for (const std::size_t length : shape) {
        text += (text.empty() ? "" : "×") + std::to_string(length);
    }
    return text.empty() ? "1" : text;
}

}  // namespace coinsim
