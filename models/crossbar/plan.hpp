// What a network accelerator is built to compute.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <coinsim/core/window.hpp>

namespace coinsim {

/// Arithmetic for one work item.
struct DigitalCost {
    std::uint64_t multiply_adds = 0;
    std::uint64_t other_operations = 0;
    std::uint64_t stored_weights = 0;
};

/// An operation without coins. Values are numbered, and value 0 is the network's input.
struct DigitalStep {
    using Function = std::function<void(std::span<const std::span<const float>> inputs,
                                        std::size_t items, std::span<float> output)>;

    std::vector<std::size_t> inputs;
    std::size_t output = 0;
    std::size_t width = 0;  ///< Of the output, for one item.
    DigitalCost cost;
    Function apply;
};

/// Where a layer's coins sit.
enum class CoinPlacement { cells, rows };

/// Full scales that calibration finds. While one is empty, its module measures it instead.
struct LayerRanges {
    std::optional<float> input_step;
    std::optional<float> adc_range;
};

/// y[c] = column_scale[c] Σ_r x[r] row_scale[r] weight[r, c] coin / coins_per_synapse + bias[c]
struct SampledLayer {
    std::size_t input = 0;   ///< For each item: uses × rows, or the image of the window.
    std::size_t output = 0;  ///< Holds uses × columns for each item.
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t uses = 1;          ///< Vectors for each item: a convolution's positions.
    bool flip_per_use = false;     ///< Needs fresh coins for every input.
    std::optional<Window> window;  ///< Of one group. Its patches are the vectors.
    std::size_t coins_per_synapse = 1;

    CoinPlacement placement = CoinPlacement::cells;
    std::vector<float> probability;    ///< rows × columns, or one for all coins.
    std::vector<std::int8_t> weights;  ///< rows × columns
    int weight_bits = 1;               ///< 1 if every weight is a sign, ±1; otherwise 8.

    std::vector<float> row_scale;  ///< Either may be empty, which means ones and costs nothing.
    std::vector<float> column_scale;
    std::vector<float> bias;
    bool relu = false;
    LayerRanges ranges;

    /// The weight of a cell that is fully on.
    int full_weight() const { return weight_bits == 1 ? 1 : 127; }
    /// The coins of one synapse are neighbours in a column.
    std::size_t physical_rows() const { return rows * coins_per_synapse; }
};

/// The steps are in the order in which they run. The last one gives the logits.
struct NetworkPlan {
    std::size_t input_width = 0;
    std::vector<std::variant<DigitalStep, SampledLayer>> steps;

    std::size_t output() const {
        return steps.empty()
                   ? 0
                   : std::visit([](const auto& step) { return step.output; }, steps.back());
    }
};

/// Writes `count` inputs, from `first` on. It is called from several threads.
using InputReader = std::function<void(std::size_t first, std::size_t count, std::span<float> out)>;

}  // namespace coinsim
