// Fixes the ranges of row drivers and ADCs from a short pilot run on the chip itself, so that they
// allow for whatever noise its device has. The pilot is not charged.
#pragma once

#include <coinsim/models/crossbar/accelerator.hpp>
#include <coinsim/workloads/network/network_inputs.hpp>

namespace coinsim {

/// `plan` is the one that `job` refers to.
void calibrate(NetworkPlan& plan, const AcceleratorJob& job, const NetworkInputs& inputs);

InputReader reader_of(const DataSet& data);

}  // namespace coinsim
