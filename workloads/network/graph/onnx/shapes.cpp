// Operators that make constants, or change how a tensor is viewed.

#include <algorithm>

#include <coinsim/workloads/network/graph/onnx/arithmetic.hpp>

namespace coinsim::importer {
namespace {

Tensor constant_node(const Call& call) {
    if (call.node.numbers.size() != 1 || call.node.numbers.contains("sparse_value")) {
        throw InputError("only dense, numeric constants are supported");
    }
    return call.node.numbers.begin()->second;
}

Shape as_shape(const Tensor& lengths) {
    const Integers given = lengths.integers();
    return {given.begin(), given.end()};
}

Tensor constant_of_shape(const Call& call) {
    const Shape shape = as_shape(call.input(0));
    return constant_tensor(shape, std::vector(tensor_size(shape), call.number("value", 0)),
                           call.setting("value").value_or(Tensor{}).is_integer);
}

Tensor shape_of(const Call& call) {
    const Shape& shape = call.input(0).shape;
    const auto bound = [rank = std::ssize(shape)](std::int64_t axis) {
        return std::clamp<std::int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
    };
    const std::int64_t start = bound(call.integer("start", 0));
    const std::int64_t end = std::max(start, bound(call.integer("end", std::ssize(shape))));
    const std::vector<float> lengths(shape.begin() + start, shape.begin() + end);
    return constant_tensor({lengths.size()}, lengths, true);
}

Tensor reshaped(const Call& call, const Shape& shape) {
    const Tensor& x = call.input(0);
    if (tensor_size(shape) != x.size()) {
        throw InputError("the shape {} cannot become {}", shape_text(x.shape), shape_text(shape));
    }
    return call.arranged(x).viewed_as(shape);
}

/// A 0 keeps the length of that axis, and a −1 takes what is left.
Tensor reshape(const Call& call) {
    const Tensor& x = call.input(0);
    Integers wanted = call.integers("shape", {}, 1);
    const auto batch = static_cast<std::int64_t>(call.model.batch);
    if (!x.constant && !wanted.empty() && wanted[0] % batch == 0) {
        wanted[0] /= batch;
    }
    Shape shape;
    for (const std::int64_t length : wanted) {
        const bool is_kept = length == 0 && call.integer("allowzero", 0) == 0;
        shape.push_back(is_kept ? x.shape[x.axis(std::ssize(shape))] : length == -1 ? 1 : length);
    }
    const auto open = std::find(wanted.begin(), wanted.end(), -1);
    if (open != wanted.end() && tensor_size(shape) > 0) {
        shape[open - wanted.begin()] = x.size() / tensor_size(shape);
    }
    return reshaped(call, shape);
}

Tensor flatten(const Call& call) {
    const Tensor& x = call.input(0);
    const std::int64_t axis = call.integer("axis", 1);
    const auto split = axis == std::ssize(x.shape) ? x.shape.end() : x.shape.begin() + x.axis(axis);
    return reshaped(call, {element_count(Shape(x.shape.begin(), split)),
                           element_count(Shape(split, x.shape.end()))});
}

Tensor squeeze(const Call& call) {
    const Tensor& x = call.input(0);
    const Integers axes = call.integers("axes", {}, 1);
    Shape shape;
    for (std::size_t i = 0; i < x.rank(); ++i) {
        const bool is_named =
            std::any_of(axes.begin(), axes.end(), [&](auto axis) { return x.axis(axis) == i; });
        // A batch of several inputs would keep its axis.
        const bool is_batch = i == 0 && !x.constant && call.model.batch > 1;
        if (axes.empty() ? x.shape[i] != 1 || is_batch : !is_named) {
            shape.push_back(x.shape[i]);
        }
    }
    return reshaped(call, shape);
}

Tensor unsqueeze(const Call& call) {
    const Shape& lengths = call.input(0).shape;
    const Integers axes = call.integers("axes", {}, 1);
    Tensor result{.shape = Shape(lengths.size() + axes.size())};
    for (const std::int64_t axis : axes) {
        result.shape[result.axis(axis)] = 1;
    }
    auto next = lengths.begin();
    for (std::size_t& length : result.shape) {
        length = length == 0 && next != lengths.end() ? *next++ : length;
    }
    return reshaped(call, result.shape);
}

Tensor transpose(const Call& call) {
    Tensor x = call.input(0);
    const Axes all = c_order(x.rank());
    const Integers given = call.integers("perm", Integers(all.rbegin(), all.rend()));
    const Axes permutation(given.begin(), given.end());
    if (!std::is_permutation(all.begin(), all.end(), permutation.begin(), permutation.end())) {
        throw InputError("\"perm\" is not an order of {} axes", x.rank());
    }
    x.shape = permuted(x.shape, permutation);
    for (std::size_t& axis : x.order) {
        axis = std::find(permutation.begin(), permutation.end(), axis) - permutation.begin();
    }
    return x;
}

Tensor expand(const Call& call) {
    const Shape shape = as_shape(call.input(1));
    return combine(call, Arithmetic::add, call.input(0),
                   constant_tensor(shape, std::vector<float>(tensor_size(shape))));
}

Tensor unchanged(const Call& call) {
    return call.input(0);
}

}  // namespace

Operators shape_operators() {
    return {{"Constant", constant_node}, {"ConstantOfShape", constant_of_shape},
            {"Shape", shape_of},         {"Reshape", reshape},
            {"Flatten", flatten},        {"Squeeze", squeeze},
            {"Unsqueeze", unsqueeze},    {"Transpose", transpose},
            {"Expand", expand},          {"Identity", unchanged},
            {"Dropout", unchanged}};
}

}  // namespace coinsim::importer
