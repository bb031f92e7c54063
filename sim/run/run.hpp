// Runs a study into a result folder. Nothing here prints, or handles a signal.
#pragma once

#include <coinsim/sim/run/options.hpp>
#include <coinsim/sim/study/study.hpp>

namespace coinsim {

/// Checks every point, runs those that the folder lacks, and writes the result files. It returns
/// the contents of results.json, with "notes" on this run. Failed points are listed in "failures",
/// and are no exception.
Json run_study(const Study& study, const RunOptions& options);

/// Rebuilds each folder's result files from its stored points, and returns each one's results.
/// Folders that hold shards of one study are first merged into the first of them. If `page` is
/// given, a report that shows them all side by side goes there. `kept_rows` is as in RunOptions,
/// and applies to a single study without a `page`.
std::vector<Json> report_folders(const std::vector<std::filesystem::path>& folders,
                                 const std::optional<std::filesystem::path>& page = {},
                                 std::size_t kept_rows = SIZE_MAX);

/// `options.out`, or the default.
std::filesystem::path result_folder(const Study& study, const RunOptions& options);

}  // namespace coinsim
