// Lets runs take turns at a folder's result files, and keeps those of the studies before them.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/sim/store/manifest.hpp>

namespace coinsim {

/// Calls `write` while no other process changes the folder's result files.
void with_folder_lock(const Store& store, const std::function<void()>& write);

/// Makes this the folder's study. The caller holds the lock. Results with rows that it lacks move
/// to a new folder under earlier/, which is returned.
std::optional<std::filesystem::path> claim_folder(const Store& store, const Manifest& manifest);

/// Moves these files to a new folder under earlier/, and returns it. Empty if none exists.
std::optional<std::filesystem::path> set_aside(const Store& store,
                                               const std::vector<std::string>& files);

}  // namespace coinsim
