#include <algorithm>

#include <coinsim/core/configure.hpp>
#include <coinsim/devices/device.hpp>

namespace coinsim {

Device Device::ideal() {
    Device device;
    configure_from_text(device, "{}");
    return device;
}

void Device::declare(Parameters& parameters) {
    parameters.select("type", source_, "ideal", "The coin source");
    parameters
        .add("period_s", period_s_,
             "Shortest time between two flips of one cell; null leaves it to the source")
        .unit("s")
        .above(0)
        .at_most(1e6);
    parameters
        .add("bias_bits", bias_bits_, "Probabilities are multiples of 2^-bits; null is no limit")
        .at_least(0)
        .at_most(32);
    parameters
        .choice(
            "rounding", rounding_, {"nearest", "down", "up", "stochastic"},
            "How a probability is rounded; nearest ties to even, stochastic draws once per cell")
        .only_if([this] { return bias_bits_.has_value(); }, "device.bias_bits is set");
    parameters
        .add("min_probability", min_probability_,
             "No cell is set nearer to 0 or 1 than this; null leaves it to the source")
        .at_least(0)
        .at_most(0.5);
    parameters.select_many("noise", noise_, "Noise models, by name");
}

BiasPrecision Device::precision() const {
    return {bias_bits_, rounding_, min_probability_.value_or(source_->min_probability())};
}

double Device::period_s() const {
    return period_s_.value_or(source_->period_s());
}

std::vector<Chosen<CellModel>> Device::models() const {
    std::vector<Chosen<CellModel>> models{{source_.model, source_.entry}};
    for (const Chosen<NoiseModel>& noise : noise_) {
        models.push_back({noise.model, noise.entry});
    }
    std::ranges::stable_sort(models, {}, [](const auto& model) { return model->stage(); });
    return models;
}

}  // namespace coinsim
