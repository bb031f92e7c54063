// MaxPool and AveragePool.

#include <algorithm>
#include <functional>
#include <limits>

#include <coinsim/workloads/network/graph/onnx/sliding.hpp>

namespace coinsim::importer {
namespace {

template <class Merge>
void pool(const Window& window, const float* image, float start, Merge merge, float* result) {
    std::fill_n(result, window.positions() * window.channels, start);
    for (std::size_t position = 0; position < window.positions(); ++position) {
        float* pixel = result + position * window.channels;
        window.for_each_tap(position, [&](std::size_t /*tap*/, std::size_t offset) {
            std::transform(pixel, pixel + window.channels, image + offset, pixel, merge);
        });
    }
}

/// How many values each position averages. Taps that overhang the padding never count.
std::vector<float> pool_divisors(Window window, bool counts_padding) {
    for (WindowAxis* axis : {&window.y, &window.x}) {
        if (counts_padding) {
            axis->length += axis->pad_before + axis->pad_after;
            axis->pad_before = 0;
        }
    }
    std::vector<float> counts(window.positions());
    for (std::size_t position = 0; position < counts.size(); ++position) {
        window.for_each_tap(position, [&](auto /*tap*/, auto /*offset*/) { ++counts[position]; });
        counts[position] = std::max(counts[position], 1.0F);
    }
    return counts;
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
    step.kernel = [window = sliding.window](auto from, float* to) {
        pool(
            window, from[0], std::numeric_limits<float>::lowest(),
            [](float a, float b) { return std::max(a, b); }, to);
    };
    return call.compute(step);
}

Tensor average_pool(const Call& call) {
    const Sliding sliding(call, {});
    Step step = pooling_step(sliding);
    const auto divisors = pool_divisors(sliding.window, call.integer("count_include_pad", 0) != 0);
    step.kernel = [window = sliding.window, divisors](auto from, float* to) {
        pool(window, from[0], 0, std::plus(), to);
        for (const float divisor : divisors) {
            to = std::transform(to, to + window.channels, to, [=](float x) { return x / divisor; });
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
