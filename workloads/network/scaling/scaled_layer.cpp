#include <algorithm>
#include <cmath>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/scaling/scaled_layer.hpp>

namespace coinsim {
namespace {

/// Noise averages out over samples and an error from clipping does not, so it weighs more.
constexpr double clipping_weight = 8;
constexpr float clipping_step = 0.9F;
constexpr int most_clipping_steps = 10;

/// The mean square of each of the layer's rows, over the inputs or their patches.
std::vector<float> row_power_of(const Node& node, std::span<const float> inputs,
                                std::size_t items) {
    const std::size_t rows = node.affine->rows;
    const Window window = node.window.value_or(Window{.channels = rows});
    const std::size_t depth = window.channels / window.groups;
    Scratch<float> room;
    const float* padded = window.pad(inputs.data(), items, 0.0F, room);
    const std::vector<std::size_t> starts = window.patch_starts(items);
    const std::vector<std::size_t> entries = window.entry_offsets(depth);
    const std::size_t stride = starts.size() / 4096 | 1;
    const auto count = static_cast<float>(ceil_div(starts.size(), stride) * window.groups);
    std::vector<float> power(rows);
    for (std::size_t use = 0; use < starts.size(); use += stride) {
        for (std::size_t group = 0; group < window.groups; ++group) {
            const float* x = padded + starts[use] + group * depth;
            for (std::size_t row = 0; row < rows; ++row) {
                power[row] += x[entries[row]] * x[entries[row]] / count;
            }
        }
    }
    return power;
}

float coin_variance(float weight, float scale) {
    return std::abs(weight) * std::max(scale - std::abs(weight), 0.0F);
}

/// The variance of each column, summed. A bias can undo the mean.
double total_column_variance(std::span<const float> sums, std::size_t columns) {
    const double count = static_cast<double>(sums.size()) / columns;
    std::vector<double> means(columns);
    double total = 0;
    for (std::size_t first = 0; first < sums.size(); first += columns) {
        for (std::size_t column = 0; column < columns; ++column) {
            const double sum = sums[first + column];
            means[column] += sum / count;
            total += sum * sum / count;
        }
    }
    for (const double mean : means) {
        total -= count > 1 ? mean * mean : 0;
    }
    return total;
}

}  // namespace

std::vector<float> node_output(const Node& node, std::span<const std::span<const float>> inputs,
                               std::size_t items) {
    const std::size_t size = element_count(node.shape);
    std::vector<float> output(items * size);
    parallel_runs(items, ceil_div(items, thread_count()), [&](std::size_t begin, std::size_t end) {
        std::vector<std::span<const float>> run(inputs.begin(), inputs.end());
        for (std::span<const float>& input : run) {
            const std::size_t each = input.size() / items;
            input = input.subspan(begin * each, (end - begin) * each);
        }
        evaluate_node(node, run, end - begin, std::span(output).subspan(begin * size));
    });
    return output;
}

template <class Change>
std::vector<float> ScaledLayer::sums_with(Change change, std::span<const float> inputs,
                                          std::size_t items) const {
    const auto changed = std::make_shared<Affine>(*node_.affine);
    std::ranges::fill(changed->bias, 0.0F);
    for (std::size_t row = 0; row < changed->rows; ++row) {
        const float row_scale = scales_.row(row);
        float* weights = &changed->weights[row * changed->columns];
        for (std::size_t column = 0; column < changed->columns; ++column) {
            weights[column] = change(weights[column], row_scale * scales_.columns[column]);
        }
    }
    Node linear = node_;
    linear.affine = changed;
    linear.relu = false;
    return node_output(linear, {&inputs, 1}, items);
}

ScaledLayer::ScaledLayer(const Node& node, std::span<const float> inputs, std::size_t items,
                         std::size_t coins_per_synapse)
    : node_(node), coins_(static_cast<float>(coins_per_synapse)) {
    const std::vector<float> power = row_power_of(node, inputs, items);
    scales_ = covering_scales(*node.affine, power);
    if (node.window) {
        return;  // Errors from clipping add up over a deep network's kernels, and cost accuracy.
    }
    const std::size_t few = std::min<std::size_t>(items, 256);
    double least = total_coin_variance(*node.affine, power, scales_) / coins_;
    for (int step = 0; step < most_clipping_steps; ++step) {
        const std::vector<float> before = scales_.columns;
        for (float& scale : scales_.columns) {
            scale *= clipping_step;
        }
        const double error =
            total_coin_variance(*node.affine, power, scales_) / coins_ +
            clipping_weight * clipping_error(inputs.first(inputs.size() / items * few), few);
        if (!(error < least)) {
            scales_.columns = before;
            break;
        }
        least = error;
    }
}

double ScaledLayer::clipping_error(std::span<const float> inputs, std::size_t items) const {
    const auto excess = [](float w, float scale) { return w - std::clamp(w, -scale, scale); };
    return total_column_variance(sums_with(excess, inputs, items), node_.affine->columns);
}

std::vector<float> ScaledLayer::mean(std::span<const float> inputs, std::size_t items) const {
    return sums_with([](float w, float scale) { return std::clamp(w, -scale, scale); }, inputs,
                     items);
}

std::vector<float> ScaledLayer::variance(std::span<const float> inputs, std::size_t items) const {
    std::vector<float> squares(inputs.size());
    std::ranges::transform(inputs, squares.begin(), [](float x) { return x * x; });
    const auto spread = [coins = coins_](float w, float scale) {
        return coin_variance(w, scale) / coins;
    };
    return sums_with(spread, squares, items);
}

std::vector<float> ScaledLayer::sampled(std::span<const float> input,
                                        std::span<const float> gaussians, float sign) const {
    const auto strayed = [sign, coins = coins_, next = gaussians.begin()](float w,
                                                                          float scale) mutable {
        return std::clamp(w, -scale, scale) +
               sign * *next++ * std::sqrt(coin_variance(w, scale) / coins);
    };
    return sums_with(strayed, input, 1);
}

}  // namespace coinsim
