// A network accelerator set up by hand, with no files.
#pragma once

#include <algorithm>
#include <numeric>
#include <string_view>
#include <vector>

#include <coinsim/models/crossbar/accelerator.hpp>

#include "support/settings.hpp"

namespace coinsim::test {

/// A layer of signed probabilities, rows × columns, whose inputs are whole numbers.
inline SampledLayer layer_of(std::size_t rows, const std::vector<float>& weights) {
    SampledLayer layer{.rows = rows, .columns = weights.size() / rows};
    for (const float weight : weights) {
        layer.probability.push_back(std::abs(weight));
        layer.weights.push_back(weight < 0 ? -1 : 1);
    }
    layer.bias.resize(layer.columns);
    layer.ranges.input_step = 1;
    return layer;
}

inline std::vector<float> random_values(std::size_t count, float low, float high,
                                        std::uint64_t seed) {
    std::vector<float> values(count);
    RandomStream(seed).uniforms(0, 0, values);
    for (float& value : values) {
        value = low + (high - low) * value;
    }
    return values;
}

struct Chip {
    NetworkPlan plan;
    CrossbarDesign design;
    Device device = Device::ideal();
    Hardware hardware;
    VoteRules rules;
    std::vector<float> inputs;
    std::size_t samples = 1;
    std::optional<std::uint64_t> block;
    std::uint64_t seed = 1;

    /// Feeds the layer from the step before it.
    void add(SampledLayer layer) {
        if (plan.steps.empty()) {
            plan.input_width = layer.uses * layer.rows;
        }
        layer.input = plan.steps.size();
        layer.output = layer.input + 1;
        rules.outputs.resize(layer.uses * layer.columns);
        std::iota(rules.outputs.begin(), rules.outputs.end(), 0);
        plan.steps.emplace_back(std::move(layer));
    }

    AcceleratorRun run() const {
        const auto read = [this](std::size_t first, std::size_t /*count*/, std::span<float> out) {
            std::copy_n(&inputs[first * plan.input_width], out.size(), out.begin());
        };
        return run_accelerator(
            {.plan = plan,
             .design = design,
             .device = device,
             .hardware = hardware,
             .stream = RandomStream(seed),
             .schedule = design.schedule(inputs.size() / plan.input_width, samples),
             .rules = rules,
             .read = read,
             .block = block});
    }
};

}  // namespace coinsim::test
