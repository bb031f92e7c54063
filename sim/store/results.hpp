// Gathers a study's stored points into results.json, results.csv and report.html.
#pragma once

#include <coinsim/sim/store/collector.hpp>

namespace coinsim {

/// Streams all rows into the three files, and returns the results with about `kept_rows` of them.
Json publish_results(const Store& store, const Manifest& manifest, std::size_t kept_rows);

}  // namespace coinsim
