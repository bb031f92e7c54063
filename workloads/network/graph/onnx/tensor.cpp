#include <algorithm>
#include <cmath>
#include <numeric>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/graph/onnx/tensor.hpp>

namespace coinsim::importer {

Axes Tensor::strides() const {
    Axes result(rank());
    std::size_t stride = 1;
    for (std::size_t place = rank(); place-- > 0;) {
        const std::size_t inner = order[place];
        result[inner] = shape[inner] == 1 ? 0 : stride;
        stride *= shape[inner];
    }
    return result;
}

std::size_t Tensor::axis(std::int64_t index) const {
    const auto count = static_cast<std::int64_t>(rank());
    if (index < -count || index >= count) {
        throw InputError("a tensor of shape {} has no axis {}", shape_text(shape), index);
    }
    return index < 0 ? index + count : index;
}

Tensor Tensor::viewed_as(Shape new_shape) const {
    Tensor view = *this;
    view.order = c_order(new_shape.size());
    view.shape = std::move(new_shape);
    return view;
}

Tensor Tensor::with_rank(std::size_t new_rank) const {
    Tensor view = *this;
    const std::size_t added = new_rank - rank();
    view.shape.insert(view.shape.begin(), added, 1);
    view.order = c_order(added);
    for (const std::size_t old_axis : order) {
        view.order.push_back(old_axis + added);
    }
    return view;
}

const std::vector<float>& Tensor::floats() const {
    if (!constant) {
        throw InputError("an operand that must be a constant depends on the network's input");
    }
    return *constant;
}

Integers Tensor::integers() const {
    Integers result;
    for (const float number : floats()) {
        // Slices end at the largest integer, which no arithmetic could be done on.
        result.push_back(std::llround(std::fmin(std::fmax(number, -0x1p40F), 0x1p40F)));
    }
    return result;
}

Axes c_order(std::size_t rank) {
    Axes axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}

Axes permuted(const Axes& values, const Axes& order) {
    Axes result(order.size());
    std::transform(order.begin(), order.end(), result.begin(),
                   [&](std::size_t axis) { return values[axis]; });
    return result;
}

std::size_t tensor_size(const Shape& shape) {
    constexpr std::size_t most_values = 1U << 28;
    constexpr std::size_t most_axes = 16;
    double count = 1;
    for (const std::size_t length : shape) {
        count *= static_cast<double>(std::max<std::size_t>(length, 1));
    }
    if (count > most_values || shape.size() > most_axes) {
        throw InputError("a tensor of {:.3g} values on {} axes is past the limit of {} on {}",
                         count, shape.size(), most_values, most_axes);
    }
    return element_count(shape);
}

Tensor constant_tensor(Shape shape, std::vector<float> values, bool is_integer) {
    const Tensor tensor{.constant = std::make_shared<const std::vector<float>>(std::move(values)),
                        .is_integer = is_integer};
    return tensor.viewed_as(std::move(shape));
}

}  // namespace coinsim::importer
