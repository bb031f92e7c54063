// Says which study a result folder holds.
#pragma once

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

}  // namespace coinsim
