// Reads and writes whole files, and finds the files that ship with coinsim.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace coinsim {

/// In bytes. Throws InputError if there is no such file.
std::uint64_t size_of_file(const std::filesystem::path& file);

/// Throws InputError if the file is missing, unreadable or larger than `max_bytes`.
std::string read_file(const std::filesystem::path& file, std::uint64_t max_bytes = 4ULL << 30);

/// Replaces the file atomically: a reader sees the old contents or the new, never a part.
void write_file(const std::filesystem::path& file, std::string_view contents);

/// A file under share/coinsim, in the build tree or the installation.
std::filesystem::path resource_path(std::string_view name);

}  // namespace coinsim
