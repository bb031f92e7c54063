// Says whether a run is exact, and what a reader should know before trusting it.
#pragma once

#include <string>
#include <vector>

#include <coinsim/workloads/mcmc/comparison.hpp>
#include <coinsim/workloads/mcmc/diagnostics/posterior_error.hpp>

namespace coinsim::mcmc {

/// Empty if the run is exact.
std::vector<std::string> reasons_for_approximate(const MainRun& main, const PosteriorError& error);

/// About the data, the prior and convergence.
std::vector<std::string> sampling_warnings(const MainRun& main);

}  // namespace coinsim::mcmc
