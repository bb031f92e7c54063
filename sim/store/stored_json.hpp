// Reads back the JSON files that coinsim wrote into a result folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <coinsim/core/json_file.hpp>

namespace coinsim {

/// Empty if the file is absent or damaged. Values inside more than `levels` objects or lists are
/// checked but left out, which is faster. Throws InputError for a newer format.
std::optional<Json> read_stored(const std::filesystem::path& file, std::size_t levels = SIZE_MAX);

}  // namespace coinsim
