// Runs a learner over its examples, epoch after epoch.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <coinsim/workloads/network/training/dense_learner.hpp>
#include <coinsim/workloads/network/training/examples.hpp>

namespace coinsim {

struct EpochPlan {
    std::size_t epochs = 1;
    std::size_t batch = 1;
    double learning_rate = 0;
    bool one_cycle = false;  ///< Whether the rate rises to `learning_rate`, then falls to zero.
    /// This many examples are never learned from. Which they are does not depend on the seed.
    std::size_t held_out = 0;
    bool keeps_best_epoch = false;  ///< By held-out accuracy; else the last is kept.
    /// The chance that a picture is moved by one pixel, each time that it is learned from.
    double shift_chance = 0;
};

struct EpochScore {
    double loss = 0;                          ///< Mean cross-entropy, with training's noise.
    std::optional<double> held_out_accuracy;  ///< With no noise.
};

struct TrainingHistory {
    std::vector<EpochScore> epochs;
    std::size_t kept_epoch = 0;  ///< Counts from 1.
};

struct TrainedNetwork {
    DenseNetwork network;
    TrainingHistory history;
};

/// Calls `progress` after every batch, with the share done. Throws InputError if training diverges.
TrainedNetwork run_epochs(DenseLearner& learner, const Examples& examples, const EpochPlan& plan,
                          const RandomStream& stream, const std::function<void(double)>& progress);

}  // namespace coinsim
