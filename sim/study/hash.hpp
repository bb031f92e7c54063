// Content hashes (XXH3, 128 bits, as `xxhsum -H2` prints them) and the simulator's own version.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace coinsim {

std::string hash_text(std::string_view text);

/// Of a file's bytes, or of the names and bytes of every file below a folder.
std::string hash_file(const std::filesystem::path& path);

/// The release and a hash of the running code, such as "0.1.0+3fa9c2d17b40".
const std::string& version();

}  // namespace coinsim
