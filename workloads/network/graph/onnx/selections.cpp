// Operators that pick, pad and join parts of tensors.

#include <algorithm>
#include <numeric>

#include <coinsim/core/integers.hpp>
#include <coinsim/workloads/network/graph/onnx/call.hpp>

namespace coinsim::importer {
namespace {

/// How many values lie in memory between one index of an axis and the next.
std::size_t run_width(const Tensor& x, std::size_t axis) {
    const Axes inner(std::find(x.order.begin(), x.order.end(), axis) + 1, x.order.end());
    return element_count(permuted(x.shape, inner));
}

/// The slices of x at these indices of an axis. An index outside the axis gives `fill`.
Tensor take(const Call& call, const Tensor& x, std::size_t axis, const Integers& indices,
            float fill = 0) {
    Shape shape = x.shape;
    shape[axis] = indices.size();
    const auto kernel = [indices, fill, width = run_width(x, axis), size = tensor_size(shape),
                         length = x.shape[axis]](auto from, float* to) {
        const float* end = to + size;
        for (const float* block = from[0]; to < end; block += length * width) {
            for (const std::size_t index : indices) {
                if (width == 1) {
                    *to++ = index < length ? block[index] : fill;
                    continue;
                }
                to = index < length ? std::copy_n(block + index * width, width, to)
                                    : std::fill_n(to, width, fill);
            }
        }
    };
    return call.compute({{x}, shape, x.order, kernel});
}

Integers index_range(std::int64_t start, std::int64_t end, std::int64_t step = 1) {
    const std::int64_t distance = std::max<std::int64_t>(step > 0 ? end - start : start - end, 0);
    Integers indices(tensor_size({ceil_div(distance, std::abs(step))}));
    std::generate(indices.begin(), indices.end(), [&] { return (start += step) - step; });
    return indices;
}

Tensor gather(const Call& call) {
    const Tensor& x = call.input(0);
    const std::size_t axis = x.axis(call.integer("axis", 0));
    const auto length = static_cast<std::int64_t>(x.shape[axis]);
    Integers indices = call.arranged(call.input(1)).integers();
    for (std::int64_t& index : indices) {
        if (index < -length || index >= length) {
            throw InputError("the index {} is outside an axis of length {}", index, length);
        }
        index += index < 0 ? length : 0;
    }
    Shape shape = x.shape;
    shape.insert(shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(axis)),
                 call.input(1).shape.begin(), call.input(1).shape.end());
    return call.arranged(take(call, x, axis, indices)).viewed_as(shape);
}

Tensor slice(const Call& call) {
    Tensor x = call.input(0);
    const Integers starts = call.integers("starts", {}, 1);
    const Integers ends = call.integers("ends", {}, 2);
    const Integers axes = call.integers("axes", index_range(0, std::ssize(starts)), 3);
    const Integers steps = call.integers("steps", Integers(starts.size(), 1), 4);
    if (ends.size() != starts.size() || axes.size() != starts.size() ||
        steps.size() != starts.size() || std::count(steps.begin(), steps.end(), 0) > 0) {
        throw InputError("its starts, ends, axes and steps do not make a slice");
    }
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const auto length = static_cast<std::int64_t>(x.shape[x.axis(axes[i])]);
        const std::int64_t back = steps[i] < 0 ? 1 : 0;
        const auto bound = [&](std::int64_t index, std::int64_t least) {
            return std::min(std::max(index < 0 ? index + length : index, least), length - back);
        };
        x = take(call, x, x.axis(axes[i]),
                 index_range(bound(starts[i], 0), bound(ends[i], -back), steps[i]));
    }
    return x;
}

Tensor split(const Call& call) {
    const Tensor& x = call.input(0);
    const std::size_t axis = x.axis(call.integer("axis", 0));
    const std::size_t parts = call.node.outputs.size();
    const auto length = static_cast<std::int64_t>(x.shape[axis]);
    const auto even = static_cast<std::int64_t>(ceil_div(length, parts));
    const Integers sizes = call.integers("split", Integers(parts, even), 1);
    if (sizes.size() != parts) {
        throw InputError("it has {} sizes for {} outputs", sizes.size(), parts);
    }
    const auto part = sizes.begin() + static_cast<std::ptrdiff_t>(call.output);
    const std::int64_t start = std::accumulate(sizes.begin(), part, std::int64_t{0});
    return take(call, x, axis, index_range(start, std::min(start + *part, length)));
}

/// The index from which padding of this mode copies.
std::int64_t padding_source(const std::string& mode, std::int64_t index, std::int64_t length) {
    if (mode == "constant" || length <= 0) {
        return index;
    }
    if (mode == "edge" || length == 1) {
        return std::clamp<std::int64_t>(index, 0, length - 1);
    }
    if (mode == "wrap") {
        return (index % length + length) % length;
    }
    return length - 1 - std::abs(std::abs(index) % (2 * length - 2) - (length - 1));
}

Tensor pad(const Call& call) {
    Tensor x = call.input(0);
    const Integers pads = call.integers("pads", {}, 1);
    const Integers axes = call.integers("axes", index_range(0, std::ssize(x.shape)), 3);
    const std::string mode = call.text("mode", "constant");
    if (pads.size() != 2 * axes.size()) {
        throw InputError("it has {} pads for {} axes", pads.size(), axes.size());
    }
    constexpr std::int64_t most = 1 << 16;
    for (const std::int64_t length : pads) {
        if (length < -most || length > most) {
            throw InputError("it pads by {}, and the limit is {}", length, most);
        }
    }
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (pads[i] != 0 || pads[axes.size() + i] != 0) {
            const auto length = static_cast<std::int64_t>(x.shape[x.axis(axes[i])]);
            Integers indices = index_range(-pads[i], length + pads[axes.size() + i]);
            // A negative pad cuts before any padding is added.
            const std::int64_t cut = std::max<std::int64_t>(-pads[i], 0);
            const std::int64_t left =
                length - cut + std::min<std::int64_t>(pads[axes.size() + i], 0);
            for (std::int64_t& index : indices) {
                index = cut + padding_source(mode, index - cut, left);
            }
            x = take(call, x, x.axis(axes[i]), indices, call.number("value", 0, 2));
        }
    }
    return x;
}

Tensor concatenate(const Call& call) {
    const Tensor& first = call.input(0);
    const std::size_t axis = first.axis(call.integer("axis", 1));
    Step step{.shape = first.shape, .order = first.order};
    step.shape[axis] = 0;
    Axes widths;
    for (std::size_t i = 0; i < call.inputs.size(); ++i) {
        const Tensor& part = call.input(i);
        Shape fitting = first.shape;
        fitting[axis] = part.rank() == first.rank() ? part.shape[axis] : 0;
        if (part.shape != fitting) {
            throw InputError("the shapes {} and {} cannot be joined along axis {}",
                             shape_text(first.shape), shape_text(part.shape), axis);
        }
        step.operands.push_back(call.arranged(part, first.order));
        step.shape[axis] += part.shape[axis];
        widths.push_back(part.shape[axis] * run_width(first, axis));
    }
    step.kernel = [widths, size = tensor_size(step.shape)](auto from, float* to) {
        const float* end = to + size;
        for (std::size_t block = 0; to < end; ++block) {
            for (std::size_t i = 0; i < widths.size(); ++i) {
                to = std::copy_n(from[i] + block * widths[i], widths[i], to);
            }
        }
    };
    return call.compute(step);
}

}  // namespace

Operators selection_operators() {
    return {{"Gather", gather},
            {"Slice", slice},
            {"Split", split},
            {"Pad", pad},
            {"Concat", concatenate}};
}

}  // namespace coinsim::importer
