// Trains a dense network for coins, or fine-tunes one under dropout, and writes it as ONNX.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <coinsim/workloads/network/training/training_job.hpp>

namespace coinsim {

/// Gets the stage, and how many of how many inputs or epochs are done. It may throw to cancel.
using TrainingProgress = std::function<void(std::string_view, double, std::size_t)>;

struct TrainingReport {
    std::string description;  ///< One line: the layers, the data and its preprocessing.
    TrainingHistory history;
};

/// Throws InputError for a bad job, and then leaves `job.out` as it was.
TrainingReport train_network(
    TrainingJob job,
    const TrainingProgress& progress = [](std::string_view, double, std::size_t) {});

}  // namespace coinsim
