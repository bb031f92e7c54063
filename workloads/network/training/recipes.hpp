// The ways to train: what each starts from, which noise it learns through, and its defaults.
#pragma once

#include <coinsim/workloads/network/training/epochs.hpp>

namespace coinsim {

/// `widths` runs from the inputs to the classes.
using Widths = std::vector<std::size_t>;

/// Aimone, Severa and Smith: weights in [0, 1], and dropout after each hidden layer.
DenseLearner paper_learner(const Widths& widths, float dropout_rate, const RandomStream& stream);

/// Weights in [−1, 1], learned through the coins' noise, with a learned softmax temperature.
DenseLearner aware_learner(const Widths& widths, const CoinResponse& response, float coin_bonus,
                           const RandomStream& stream);

enum class Dropout { neuron, weight };

/// Goes on from `network`, by SGD with momentum. Dropout acts on the layers from `first_dropped`.
DenseLearner dropout_learner(DenseNetwork network, Dropout dropout, float rate,
                             std::size_t first_dropped);

}  // namespace coinsim
