#include <algorithm>
#include <cmath>

#include <coinsim/workloads/network/training/recipes.hpp>

namespace coinsim {
namespace {

Matrix uniform_weights(const Widths& widths, std::size_t layer, Bounds range,
                       const RandomStream& stream) {
    Matrix weights(widths[layer], widths[layer + 1]);
    stream.uniforms(layer, 0, weights.values);
    for (float& weight : weights.values) {
        weight = std::lerp(range.lowest, range.highest, weight);
    }
    return weights;
}

DenseLearner::Layer new_layer(const Widths& widths, std::size_t layer,
                              std::unique_ptr<Synapses> synapses, float input_dropout) {
    return {std::move(synapses), Trainable(Matrix(1, widths[layer + 1]), Optimiser::adam),
            layer + 2 < widths.size(), input_dropout};
}

}  // namespace

DenseLearner paper_learner(const Widths& widths, float dropout_rate, const RandomStream& stream) {
    std::vector<DenseLearner::Layer> layers;
    for (std::size_t layer = 0; layer + 1 < widths.size(); ++layer) {
        Trainable weights(uniform_weights(widths, layer, {0.25F, 0.75F}, stream), Optimiser::adam,
                          {0, 1});
        layers.push_back(new_layer(widths, layer, plain_synapses(std::move(weights), 0),
                                   layer > 0 ? dropout_rate : 0));
    }
    return {std::move(layers), std::nullopt};
}

DenseLearner aware_learner(const Widths& widths, const CoinResponse& response, float coin_bonus,
                           const RandomStream& stream) {
    constexpr float spread = 0.5F;
    std::vector<DenseLearner::Layer> layers;
    float logit_scale = 1;
    for (std::size_t layer = 0; layer + 1 < widths.size(); ++layer) {
        Trainable weights(uniform_weights(widths, layer, {-spread, spread}, stream),
                          Optimiser::adam, {-1, 1});
        // Votes average out the last layer's noise best, so that gets most of the bonus.
        const bool is_hidden = layer + 2 < widths.size();
        const float bonus = is_hidden ? coin_bonus / 10 : coin_bonus;
        layers.push_back(
            new_layer(widths, layer, coin_synapses(std::move(weights), response, bonus), 0));
        layers.back().centres = is_hidden;
        // A layer of such coins multiplies the size of its input by about this much.
        logit_scale /= std::sqrt(std::max(1.0F, widths[layer] * spread / 4));
    }
    return {std::move(layers), logit_scale};
}

DenseLearner dropout_learner(DenseNetwork network, Dropout dropout, float rate,
                             std::size_t first_dropped) {
    std::vector<DenseLearner::Layer> layers;
    for (DenseLayer& layer : network.layers) {
        const auto rate_of = [&](Dropout kind) {
            return kind == dropout && layers.size() >= first_dropped ? rate : 0;
        };
        Trainable weights(std::move(layer.weights), Optimiser::momentum);
        layers.push_back({plain_synapses(std::move(weights), rate_of(Dropout::weight)),
                          Trainable(std::move(layer.bias), Optimiser::momentum), layer.relu,
                          rate_of(Dropout::neuron)});
    }
    return {std::move(layers), std::nullopt};
}

}  // namespace coinsim
