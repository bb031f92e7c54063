// The distinct points of a study's sweep, and what the result files say about the study itself.
#pragma once

#include <vector>

#include <coinsim/sim/reference/catalogue.hpp>
#include <coinsim/sim/run/options.hpp>
#include <coinsim/sim/run/point_runner.hpp>
#include <coinsim/sim/study/sweep.hpp>

namespace coinsim {

/// Checks each point. Of those that resolve alike, the first stays.
std::vector<PlannedPoint> plan_sweep(PointRunner& runner, const Sweep& sweep,
                                     const RunOptions& options);

/// Format, version, name, study, and the unit and meaning of each varied key.
Json results_head(const PointRunner& runner, const Catalogue& catalogue,
                  const std::vector<std::string>& varied);

/// Throws InputError if the list of technology constants is not empty.
void refuse_unused_constants(const PointRunner& runner, const std::vector<std::string>& names);

}  // namespace coinsim
