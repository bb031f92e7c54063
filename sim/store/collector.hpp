// Builds the contents of results.json from the stored points, one at a time.
#pragma once

#include <cstdint>
#include <functional>

#include <coinsim/sim/store/manifest.hpp>

namespace coinsim {

/// In a study of more rows, the report and the results in memory get brief rows: point, repeat,
/// workload, swept keys and figures. The first row, and the file results.json, keep everything.
constexpr std::size_t max_detailed_rows = 1000;

struct Collection {
    RowFilter wanted = every_row;
    /// "points" and "summary" stop at the point that reaches this many rows.
    std::size_t kept_rows = SIZE_MAX;
    /// These two see everything, kept or not.
    std::function<void(const Json& row, const Json& brief_row)> add_row = [](auto&, auto&) {};
    std::function<void(const Json& entry)> add_summary = [](auto&) {};
};

Json collect_results(const Store& store, const Manifest& manifest, const Collection& collection);

Json brief_row(const Json& row);

}  // namespace coinsim
