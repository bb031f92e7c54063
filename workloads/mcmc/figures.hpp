// The columns of results.csv for an MCMC run.
#pragma once

#include <vector>

#include <coinsim/workloads/mcmc/comparison.hpp>
#include <coinsim/workloads/mcmc/diagnostics/posterior_error.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim::mcmc {

void add_mcmc_figures(Outcome& outcome, const MainRun& main, const PosteriorError& error,
                      const Gains& gains, bool exact);

}  // namespace coinsim::mcmc
