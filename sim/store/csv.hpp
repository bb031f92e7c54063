// Writes CSV that every spreadsheet reads back as it was meant.
#pragma once

#include <string>
#include <vector>

#include <coinsim/core/json_file.hpp>

namespace coinsim {

/// Numbers keep every digit, and null is empty. Text that a spreadsheet would run as a formula
/// gets a leading apostrophe.
std::string csv_line(const std::vector<Json>& cells);

}  // namespace coinsim
