// Loads plug-ins, and remembers what each held when it was loaded.
#pragma once

#include <filesystem>
#include <string>

namespace coinsim {

void load_study_plugin(const std::filesystem::path& library);

/// The library's hash when this process first met it. A process keeps the code that it loaded,
/// even if the file is rebuilt.
std::string plugin_hash(const std::filesystem::path& library);

}  // namespace coinsim
