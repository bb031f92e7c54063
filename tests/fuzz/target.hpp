// What every fuzz target shares. A target defines parse(), which may return or throw InputError.
// Anything else, such as another exception, a crash, a hang or too much memory, is a fault.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

#include <coinsim/core/error.hpp>

namespace coinsim::fuzz {

void parse(std::string_view input);

/// For readers that take a path. scripts/fuzz runs each target in an empty folder.
inline std::filesystem::path as_file(const std::filesystem::path& name, std::string_view input) {
    std::filesystem::path file = std::filesystem::absolute(name);
    std::filesystem::create_directories(file.parent_path());
    std::filesystem::remove(file);  // Rewriting a file in place makes some file systems flush it.
    std::ofstream(file, std::ios::binary) << input;
    return file;
}

inline void require(bool promise) {
    if (!promise) {
        std::abort();
    }
}

}  // namespace coinsim::fuzz
