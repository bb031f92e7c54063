// Says which study a result folder holds, and keeps the results of the studies before it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/sim/store/store.hpp>

namespace coinsim {

struct Manifest {
    struct Point {
        std::string identity;
        Json swept;
    };

    /// The start of results.json: format, version, name, study, swept, units, meanings, inputs.
    Json head = Json::object();
    std::vector<Point> points;
    std::uint64_t repeats = 1;

    static std::optional<Manifest> read(const Store& store);
    void write(const Store& store) const;

    std::size_t rows() const { return points.size() * repeats; }
    /// Whether every row of `other` is one of these.
    bool covers(const Manifest& other) const;
};

/// Calls `write` while no other process changes the folder's result files.
void with_folder_lock(const Store& store, const std::function<void()>& write);

/// Makes this the folder's study, under the lock. Results with rows that it lacks move to a new
/// folder under earlier/, which is returned.
std::optional<std::filesystem::path> claim_folder(const Store& store, const Manifest& manifest);

/// Moves these files to a new folder under earlier/, and returns it. Empty if none exists.
std::optional<std::filesystem::path> set_aside(const Store& store,
                                               const std::vector<std::string>& files);

}  // namespace coinsim
