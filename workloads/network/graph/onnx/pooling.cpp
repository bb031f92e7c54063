// MaxPool and AveragePool.

#include <algorithm>
#include <limits>

#include <coinsim/workloads/network/graph/channel_kernel.hpp>
#include <coinsim/workloads/network/graph/onnx/sliding.hpp>

namespace coinsim::importer {
namespace {

/// The patches of one image.
class PoolPatches {
public:
    explicit PoolPatches(const Window& window)
        : window_(window), starts_(window.patch_starts(1)), taps_(window.entry_offsets(1)) {}

    ScatteredMatrix of(const float* image, float fill) const {
        thread_local Scratch<float> room;
        return {window_.pad(image, 1, fill, room), starts_, taps_};
    }

private:
    Window window_;
    std::vector<std::size_t> starts_;
    std::vector<std::size_t> taps_;
};

/// How many taps count in the mean at a position. Those that overhang the padding never do.
std::size_t counted_taps(const WindowAxis& axis, std::size_t position, bool counts_padding) {
    const std::size_t begin = counts_padding ? 0 : axis.pad_before;
    const std::size_t end = axis.pad_before + axis.length + (counts_padding ? axis.pad_after : 0);
    std::size_t count = 0;
    for (std::size_t tap = 0; tap < axis.taps; ++tap) {
        const std::size_t at = position * axis.stride + tap * axis.dilation;
        count += at >= begin && at < end ? 1 : 0;
    }
    return std::max<std::size_t>(count, 1);
}

Step pooling_step(const Sliding& sliding) {
    const Shape shape = sliding.result_shape(sliding.window.channels);
    // The limit on a tensor also bounds the work.
    const std::size_t reads = tensor_size({tensor_size(shape), sliding.window.taps()});
    return {.operands = {sliding.input},
            .shape = shape,
            .order = sliding.input.order,
            .additions = reads};
}

Tensor max_pool(const Call& call) {
    const Sliding sliding(call, {});
    Step step = pooling_step(sliding);
    step.kernel = [patches = PoolPatches(sliding.window), channels = sliding.window.channels](
                      auto from, float* to) {
        largest_of_taps(patches.of(from[0], std::numeric_limits<float>::lowest()), channels, to);
    };
    return call.compute(step);
}

Tensor average_pool(const Call& call) {
    const Sliding sliding(call, {});
    Step step = pooling_step(sliding);
    const Window& window = sliding.window;
    const bool counts_padding = call.integer("count_include_pad", 0) != 0;
    std::vector<float> shares;
    for (std::size_t i = 0; i < window.positions(); ++i) {
        const std::size_t count = counted_taps(window.y, i / window.x.positions, counts_padding) *
                                  counted_taps(window.x, i % window.x.positions, counts_padding);
        shares.push_back(1 / static_cast<float>(count));
    }
    step.kernel = [patches = PoolPatches(window), channels = window.channels, shares,
                   ones = std::vector(window.taps() * window.channels, 1.0F)](auto from,
                                                                              float* to) {
        std::fill_n(to, shares.size() * channels, 0.0F);
        add_weighted_taps(patches.of(from[0], 0), channels, ones.data(), to);
        for (const float share : shares) {
            to = std::transform(to, to + channels, to, [=](float sum) { return sum * share; });
        }
    };
    step.multiplications = element_count(step.shape);
    return call.compute(step);
}

}  // namespace

Operators pooling_operators() {
    return {{"MaxPool", max_pool}, {"AveragePool", average_pool}};
}

}  // namespace coinsim::importer
