// The tables of an MCMC run: summary.csv, and what the report draws.
#pragma once

#include <map>
#include <string>

#include <coinsim/workloads/mcmc/comparison.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim::mcmc {

/// "summary" has a row for each parameter. For the first few, numbered from 0, "traces" has a
/// column for each chain, and "marginals" the density beside the reference's, if there is one.
std::map<std::string, Table> mcmc_tables(const MainRun& main, const Reference* reference);

}  // namespace coinsim::mcmc
