#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/layer_mapping.hpp>

namespace coinsim {
namespace {

void require_probabilities(const Node& node, const NetworkOptions& options) {
    const auto magnitude = [](float weight) { return std::abs(weight); };
    const float largest = std::ranges::max(node.affine->weights, {}, magnitude);
    if (magnitude(largest) > 1) {
        throw InputError(
            "{}: layer \"{}\" has a weight of {}, but an unscaled weight is a probability, within "
            "±1. {}",
            options.network.string(), node.name, largest,
            options.weight_scaling == WeightScaling::none
                ? "Set workload.weight_scaling to \"auto\"."
                : "Remove coinsim.trained_for_coins from the network's metadata.");
    }
}

void require_finite(const Node& node, const CrossbarScales& scales, const NetworkOptions& options) {
    for (const auto* values : {&scales.rows, &scales.columns, &scales.bias}) {
        if (!std::ranges::all_of(*values, [](float value) { return std::isfinite(value); })) {
            throw InputError(
                "{}: the inputs of layer \"{}\" are too large to scale in float32. Check "
                "workload.input_scale and input_std.",
                options.network.string(), node.name);
        }
    }
}

}  // namespace

SampledLayer synapse_layer(const Node& node, const CrossbarScales* scales,
                           const NetworkOptions& options) {
    const Affine& affine = *node.affine;
    SampledLayer layer{.rows = affine.rows,
                       .columns = affine.columns,
                       .coins_per_synapse = options.coins_per_synapse,
                       .probability = affine.weights,
                       .weights = std::vector<std::int8_t>(affine.weights.size()),
                       .bias = affine.bias};
    if (scales == nullptr) {
        require_probabilities(node, options);
    } else {
        layer.row_scale = scales->rows;
        layer.column_scale = scales->columns;
        layer.bias = scales->bias;
        require_finite(node, *scales, options);
    }
    for (std::size_t row = 0, cell = 0; row < layer.rows; ++row) {
        const float row_scale = layer.row_scale.empty() ? 1 : layer.row_scale[row];
        for (std::size_t column = 0; column < layer.columns; ++column, ++cell) {
            const float scale =
                layer.column_scale.empty() ? row_scale : row_scale * layer.column_scale[column];
            const float weight = scale == 0 ? 0 : affine.weights[cell] / scale;
            layer.weights[cell] = weight < 0 ? -1 : 1;
            layer.probability[cell] = std::min(std::abs(weight), 1.0F);
        }
    }
    return layer;
}

SampledLayer dropout_layer(const Affine& affine, const BiasPrecision& precision,
                           const NetworkOptions& options) {
    const auto keep = static_cast<float>(1 - options.dropout_rate);
    // Stochastic rounding gives each cell its own probability, and keeps the mean.
    BiasPrecision on_average = precision;
    if (precision.rounding == Rounding::stochastic) {
        on_average.bits.reset();
    }
    const float programmed = on_average.programmed(keep, 0.5);
    if (programmed == 0) {
        throw InputError(
            "workload.dropout_rate is {}, and device.bias_bits rounds the chance to keep a "
            "value to 0. Lower the rate or add bits.",
            options.dropout_rate);
    }
    Int8Weights stored = quantise_weights(affine);
    for (float& scale : stored.column_scale) {
        scale /= programmed;
    }
    return {.rows = affine.rows,
            .columns = affine.columns,
            .placement = options.sampling == Sampling::neuron_dropout ? CoinPlacement::rows
                                                                      : CoinPlacement::cells,
            .probability = {keep},
            .weights = std::move(stored.values),
            .weight_bits = 8,
            .column_scale = std::move(stored.column_scale),
            .bias = affine.bias};
}

Int8Weights quantise_weights(const Affine& affine) {
    Int8Weights stored{std::vector<std::int8_t>(affine.weights.size()),
                       std::vector<float>(affine.columns, 1e-30F)};
    std::vector<float>& scale = stored.column_scale;
    for (std::size_t first = 0; first < affine.weights.size(); first += affine.columns) {
        for (std::size_t column = 0; column < affine.columns; ++column) {
            scale[column] = std::max(scale[column], std::abs(affine.weights[first + column]) / 127);
        }
    }
    for (std::size_t first = 0; first < affine.weights.size(); first += affine.columns) {
        for (std::size_t column = 0; column < affine.columns; ++column) {
            const float level = affine.weights[first + column] / scale[column];
            stored.values[first + column] =
                static_cast<std::int8_t>(level + std::copysign(0.5F, level));
        }
    }
    return stored;
}

}  // namespace coinsim
