// Turns results into report.html: one page that holds its data, its scripts and plotly.js.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <vector>

#include <coinsim/core/json_file.hpp>

namespace coinsim {

/// Replaces `file`. Each element is one folder's results.json; several are shown side by side.
void write_report(const std::filesystem::path& file, const std::vector<Json>& results);

/// The same from JSON text, in flat memory.
void stream_report(std::ostream& page, const std::vector<std::istream*>& results);

}  // namespace coinsim
