// Turns results into report.html: one page that holds its data, its scripts and plotly.js.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include <coinsim/core/json_file.hpp>

namespace coinsim {

/// Each element is one folder's results.json. Several are shown side by side.
std::string render_report(const std::vector<Json>& results);

/// The same from JSON text, in flat memory.
void stream_report(std::ostream& page, const std::vector<std::istream*>& results);

}  // namespace coinsim
