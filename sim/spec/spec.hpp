// Finds the loosest device that meets a study's requirements.
#pragma once

#include <coinsim/sim/run/options.hpp>
#include <coinsim/sim/study/study.hpp>

namespace coinsim {

/// Writes spec.json to the result folder, and returns its contents. Every run goes through the
/// folder's store, so a search resumes. `options.shard` and `options.trace` must be empty.
Json find_specification(const Study& study, const RunOptions& options);

}  // namespace coinsim
