#include <algorithm>
#include <numeric>

#include <coinsim/devices/region.hpp>
#include <coinsim/models/crossbar/block.hpp>

namespace coinsim {

void RowCodes::resize(std::size_t new_vectors, std::size_t rows) {
    constexpr std::size_t kernel_overrun = 64;
    vectors = new_vectors;
    stride = round_up(rows, 16);
    values = storage.reserve(digits * vectors * stride + kernel_overrun);
}

void ColumnSums::resize(std::size_t new_parts, std::size_t new_vectors, std::size_t columns) {
    parts = new_parts;
    vectors = new_vectors;
    stride = round_up(columns, patch_width);
    values = storage.reserve(parts * vectors * stride);
}

std::size_t Block::live_samples(std::size_t input) const {
    if (stop_sample.empty()) {
        return samples;
    }
    return std::clamp<std::size_t>(stop_sample[first_input + input], first_sample, end_sample()) -
           first_sample;
}

std::uint64_t Block::live_items() const {
    if (stop_sample.empty()) {
        return items();
    }
    std::uint64_t live = 0;
    for (std::size_t input = 0; input < inputs; ++input) {
        live += live_samples(input);
    }
    return live;
}

std::uint64_t Block::live_slots() const {
    if (fresh_coins) {
        return live_items();
    }
    return opens_slots ? samples : 0;
}

std::span<const float> Block::values_of(std::size_t tensor, std::size_t item) const {
    const Tensor& held = tensors[tensor];
    return {held.values + row_of(item, held.per_sample) * held.width, held.width};
}

std::uint64_t Block::sum_live(std::span<const std::uint32_t> counts, bool per_sample) const {
    std::uint64_t sum = 0;
    for (std::size_t input = 0; input < inputs; ++input) {
        if (per_sample) {
            const auto live = counts.subspan(input * samples, live_samples(input));
            sum = std::accumulate(live.begin(), live.end(), sum);
        } else {
            sum += counts[input] * live_samples(input);
        }
    }
    return sum;
}

}  // namespace coinsim
