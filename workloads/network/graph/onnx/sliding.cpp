#include <algorithm>

#include <coinsim/core/integers.hpp>
#include <coinsim/workloads/network/graph/onnx/sliding.hpp>

namespace coinsim::importer {
namespace {

/// An attribute with `count` values, none below `least`, which is also the default.
Axes window_lengths(const Call& call, const std::string& name, Integers given, std::size_t count,
                    std::int64_t least) {
    constexpr std::int64_t most = 1 << 16;
    given = given.empty() ? call.integers(name, Integers(count, least)) : given;
    if (given.size() != count || std::any_of(given.begin(), given.end(), [&](std::int64_t length) {
            return length < least || length > most;
        })) {
        throw InputError("\"{}\" must hold {} numbers from {} to {}", name, count, least, most);
    }
    return {given.begin(), given.end()};
}

WindowAxis with_positions(const Call& call, WindowAxis axis) {
    const std::string padding = call.text("auto_pad", "NOTSET");
    const std::size_t reach = (axis.taps - 1) * axis.dilation + 1;
    if (padding == "SAME_UPPER" || padding == "SAME_LOWER") {
        const std::size_t covered = (ceil_div(axis.length, axis.stride) - 1) * axis.stride + reach;
        const std::size_t total = std::max(covered, axis.length) - axis.length;
        axis.pad_before = (padding == "SAME_UPPER" ? total : total + 1) / 2;
        axis.pad_after = total - axis.pad_before;
    }
    const std::size_t padded = axis.pad_before + axis.length + axis.pad_after;
    // With ceil_mode a last window may hang over the end, unless it would start in the padding.
    const std::size_t overhang = call.integer("ceil_mode", 0) != 0 ? axis.stride - 1 : 0;
    if (reach > padded + overhang) {
        throw InputError("its window spans {} values, and the input has only {}", reach, padded);
    }
    axis.positions = (padded + overhang - reach) / axis.stride + 1;
    if (overhang > 0 && (axis.positions - 1) * axis.stride >= axis.pad_before + axis.length) {
        --axis.positions;
    }
    return axis;
}

}  // namespace

Sliding::Sliding(const Call& call, const Integers& kernel_shape) {
    const Tensor& x = call.input(0);
    if (x.constant || x.rank() < 3 || x.rank() > 4 || x.shape[0] != 1) {
        throw InputError("its input has the shape {}; only signals and flat images are supported",
                         shape_text(x.shape));
    }
    const std::size_t count = x.rank() - 2;
    const Axes taps = window_lengths(call, "kernel_shape", kernel_shape, count, 1);
    const Axes strides = window_lengths(call, "strides", {}, count, 1);
    const Axes dilations = window_lengths(call, "dilations", {}, count, 1);
    const Axes pads = window_lengths(call, "pads", {}, 2 * count, 0);
    for (std::size_t i = 0; i < count; ++i) {
        (i + 1 == count ? window.x : window.y) = with_positions(
            call, {x.shape[2 + i], taps[i], strides[i], dilations[i], pads[i], pads[count + i]});
    }
    window.channels = x.shape[1];
    tensor_size({window.y.padded(), window.x.padded(), window.channels});
    input = call.arranged(x, count == 1 ? Axes{0, 2, 1} : Axes{0, 2, 3, 1});
}

Shape Sliding::result_shape(std::size_t channels) const {
    return input.rank() == 3 ? Shape{1, channels, window.x.positions}
                             : Shape{1, channels, window.y.positions, window.x.positions};
}

}  // namespace coinsim::importer
