// How a study is run. Nothing here changes a result.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace coinsim {

struct Progress {
    std::string_view stage;  ///< Such as "Checking" or "Running".
    double done = 0;         ///< Steps finished, with the share of those under way.
    std::size_t total = 0;
};

/// One of several parts of a study, for a cluster.
struct Shard {
    std::size_t number = 1;  ///< From 1.
    std::size_t count = 1;

    /// Reads "K/N".
    static Shard parse(const std::string& text);

    /// Rows are dealt out in rounds, and each round starts one shard later, so that no shard gets
    /// all the dear values of one key.
    bool holds(std::size_t row) const { return (row + row / count) % count == number - 1; }
};

struct RunOptions {
    /// The result folder. Empty means results/NAME, after the study.
    std::filesystem::path out;
    std::size_t threads = 0;  ///< 0 means every core.
    /// A shard stores its points, and leaves the result files to `report_folders`.
    std::optional<Shard> shard;
    /// A VCD file for the first row, which runs even if it is stored.
    std::optional<std::filesystem::path> trace;
    /// The coinsim program. With it, points also run side by side in worker processes.
    std::optional<std::filesystem::path> worker_program;
    /// The returned "points" and "summary" stop near this many rows, which keeps memory flat.
    std::size_t kept_rows = SIZE_MAX;
    /// Called often, and only on the caller's thread. It may throw to cancel: finished points stay.
    std::function<void(const Progress&)> progress = [](const Progress&) {};
};

}  // namespace coinsim
