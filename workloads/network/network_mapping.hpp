// Decides which nodes of a graph go on crossbars, and turns the graph into the accelerator's plan.
#pragma once

#include <coinsim/devices/device.hpp>
#include <coinsim/models/crossbar/plan.hpp>
#include <coinsim/workloads/network/network_inputs.hpp>

namespace coinsim {

/// The layers' ranges are left for calibration. Both plans refer to the graph.
NetworkPlan map_network(const NetworkInputs& inputs, const NetworkOptions& options,
                        const Device& device);

/// The same network with no coins.
NetworkPlan map_digital(const Graph& graph);

}  // namespace coinsim
