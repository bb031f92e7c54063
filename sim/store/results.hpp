// Gathers a study's stored points into results.json, results.csv and report.html.
#pragma once

#include <functional>

#include <coinsim/sim/store/manifest.hpp>

namespace coinsim {

/// Beyond this many rows, results in memory and in the report keep only each row's point, repeat,
/// workload, swept keys and figures. The first row, and the file results.json, keep everything.
constexpr std::size_t max_detailed_rows = 1000;

/// The contents of results.json for the rows that are `wanted`. It writes nothing.
Json gather_results(const Store& store, const Manifest& manifest,
                    const std::function<bool(std::size_t)>& wanted);

/// Writes the three files from all rows, and returns the results.
Json publish_results(const Store& store, const Manifest& manifest);

/// Replaces `file` with a report on these results.
void write_report(const std::filesystem::path& file, const std::vector<Json>& results);

}  // namespace coinsim
