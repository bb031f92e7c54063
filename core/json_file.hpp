// Reads JSON as users write it: comments are allowed, and a repeated key is an error.
#pragma once

#include <filesystem>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace coinsim {

using Json = nlohmann::ordered_json;

/// `source` names the text in errors.
Json parse_json(std::string_view text, std::string_view source);

/// The file must hold an object, of at most 16 MiB and 64 levels.
Json read_json_object(const std::filesystem::path& file);

}  // namespace coinsim
