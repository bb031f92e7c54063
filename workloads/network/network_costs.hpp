// The cost figures of a network run, and those of the designs that it is compared with.
#pragma once

#include <coinsim/models/crossbar/accelerator.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

/// Totals, energy for each input, clipping, and what early stopping saved.
void add_network_costs(Outcome& outcome, const AcceleratorJob& job, const AcceleratorRun& run);

/// One deterministic int8 pass, and the same sampling with CMOS coins. Both are counted on the
/// same modules and priced by the same technology.
void add_baselines(Outcome& outcome, const AcceleratorJob& job, const AcceleratorRun& run,
                   const Graph& graph);

}  // namespace coinsim
