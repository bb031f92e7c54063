// Writes JSON values for files, tables and messages.
#pragma once

#include <string>

#include <coinsim/core/json_file.hpp>

namespace coinsim {

/// "a=1, b=x" for {"a": 1, "b": "x"}.
std::string values_in_line(const Json& values);

/// Text as it is, and anything else as JSON.
std::string plain_text(const Json& value);

/// Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string json_text(const Json& value, int indent = -1);

}  // namespace coinsim
