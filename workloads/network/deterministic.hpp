// The network's accuracy with no coins, in float32 and in int8.
#pragma once

#include <functional>

#include <coinsim/workloads/network/network_inputs.hpp>

namespace coinsim {

struct DeterministicAccuracy {
    double float32 = 0;
    /// Weights are rounded to 8 bits for each column, and their inputs for each vector.
    double int8 = 0;
};

/// `keep_going` is called now and then, and throws to cancel.
DeterministicAccuracy deterministic_accuracy(const NetworkInputs& inputs,
                                             const std::function<void()>& keep_going);

}  // namespace coinsim
