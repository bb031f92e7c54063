// Operators that gather whole axes into one value, and the normalisations built on them.

#include <cmath>
#include <functional>

#include <coinsim/workloads/network/graph/onnx/arithmetic.hpp>

namespace coinsim::importer {
namespace {

/// Combines `count` runs of `width` values into one run.
void reduce_runs(Reduction kind, const float* from, std::size_t count, std::size_t width,
                 float* to) {
    std::copy_n(from, width, to);
    for (const float* run = from + width; run < from + count * width; run += width) {
        if (kind == Reduction::largest) {
            std::transform(to, to + width, run, to,
                           [](float a, float b) { return std::max(a, b); });
        } else if (kind == Reduction::product) {
            std::transform(to, to + width, run, to, std::multiplies());
        } else {
            std::transform(to, to + width, run, to, std::plus());
        }
    }
    if (kind == Reduction::mean) {
        std::transform(to, to + width, to, [&](float x) { return x / static_cast<float>(count); });
    }
}

Axes axes_from(const Tensor& x, std::int64_t first) {
    Axes axes = c_order(x.rank());
    axes.erase(axes.begin(), axes.begin() + static_cast<std::ptrdiff_t>(x.axis(first)));
    return axes;
}

Operators::mapped_type reducing(Reduction kind) {
    return [kind](const Call& call) {
        const Tensor& x = call.input(0);
        Axes axes;
        for (const std::int64_t axis : call.integers("axes", {}, 1)) {
            axes.push_back(x.axis(axis));
        }
        if (axes.empty() && call.integer("noop_with_empty_axes", 0) == 0) {
            axes = c_order(x.rank());
        }
        Tensor reduced = reduce(call, kind, x, axes);
        if (call.integer("keepdims", 1) != 0) {
            return reduced;
        }
        Axes kept = c_order(x.rank());
        std::erase_if(kept, [&](auto axis) { return std::count(axes.begin(), axes.end(), axis); });
        return call.arranged(reduced).viewed_as(permuted(x.shape, kept));
    };
}

Operators::mapped_type global_pool(Reduction kind) {
    return [kind](const Call& call) {
        return reduce(call, kind, call.input(0), axes_from(call.input(0), 2));
    };
}

/// x less its mean or its largest value.
Tensor centred(const Call& call, Reduction kind, const Tensor& x, const Axes& axes) {
    return combine(call, Arithmetic::subtract, x, reduce(call, kind, x, axes));
}

/// Before version 13, the softmax runs over every axis from `axis` on.
Tensor softmax_over_axes(const Call& call) {
    const Tensor& x = call.input(0);
    const Axes axes = call.model.opset < 13 ? axes_from(x, call.integer("axis", 1))
                                            : Axes{x.axis(call.integer("axis", -1))};
    const Tensor shifted = centred(call, Reduction::largest, x, axes);
    const Tensor powers = map_values(call, shifted, [](float y) { return std::exp(y); });
    const Tensor total = reduce(call, Reduction::sum, powers, axes);
    if (call.node.type == "Softmax") {
        return combine(call, Arithmetic::divide, powers, total);
    }
    return combine(call, Arithmetic::subtract, shifted,
                   map_values(call, total, [](float y) { return std::log(y); }));
}

Tensor layer_norm(const Call& call) {
    const Axes axes = axes_from(call.input(0), call.integer("axis", -1));
    const Tensor x = centred(call, Reduction::mean, call.input(0), axes);
    const Tensor variance =
        reduce(call, Reduction::mean, combine(call, Arithmetic::multiply, x, x), axes);
    const float epsilon = call.number("epsilon", 1e-5F);
    const Tensor spread =
        map_values(call, variance, [=](float v) { return std::sqrt(v + epsilon); });
    const Tensor y = combine(call, Arithmetic::multiply,
                             combine(call, Arithmetic::divide, x, spread), call.input(1));
    return call.has_input(2) ? combine(call, Arithmetic::add, y, call.input(2)) : y;
}

}  // namespace

Tensor reduce(const Call& call, Reduction kind, const Tensor& x, const Axes& axes) {
    if (x.size() == 0) {
        throw InputError("its input is empty");
    }
    Tensor result = x;
    for (const std::size_t axis : axes) {
        const std::size_t count = result.shape[axis];
        const std::size_t width = result.strides()[axis];
        const std::size_t size = result.size();
        if (count == 1) {
            continue;
        }
        const auto kernel = [=](auto from, float* to) {
            for (std::size_t first = 0; first < size / count; first += width) {
                reduce_runs(kind, from[0] + first * count, count, width, to + first);
            }
        };
        Shape shape = result.shape;
        shape[axis] = 1;
        result = call.compute({{result}, shape, x.order, kernel, size});
    }
    return result;
}

Operators reduction_operators() {
    return {{"ReduceSum", reducing(Reduction::sum)},
            {"ReduceMean", reducing(Reduction::mean)},
            {"ReduceMax", reducing(Reduction::largest)},
            {"ReduceProd", reducing(Reduction::product)},
            {"GlobalAveragePool", global_pool(Reduction::mean)},
            {"GlobalMaxPool", global_pool(Reduction::largest)},
            {"Softmax", softmax_over_axes},
            {"LogSoftmax", softmax_over_axes},
            {"LayerNormalization", layer_norm}};
}

}  // namespace coinsim::importer
