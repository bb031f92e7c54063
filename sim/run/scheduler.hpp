// Keeps the cores busy with a list of jobs, whether each job can use them all or only one.
#pragma once

#include <vector>

#include <coinsim/sim/run/options.hpp>
#include <coinsim/sim/run/point_runner.hpp>

namespace coinsim {

/// Jobs start in this process, with every thread. If that leaves cores idle, worker processes
/// join in. The jobs of a study with plug-ins all go to workers, so that a crash costs one point.
/// Afterwards each job, or its failure, is in the store.
void run_jobs(PointRunner& runner, const std::vector<Job>& jobs, const RunOptions& options);

}  // namespace coinsim
