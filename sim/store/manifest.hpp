// Says which study a result folder holds.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/sim/store/store.hpp>

namespace coinsim {

using RowFilter = std::function<bool(std::size_t row)>;

inline bool every_row(std::size_t /*row*/) {
    return true;
}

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
    /// The row's folder under points/. A point's repeats are consecutive rows.
    std::string name_of_row(std::size_t row) const;
    /// The wanted rows that the store lacks, in order.
    std::vector<std::size_t> missing_rows(const Store& store,
                                          const RowFilter& wanted = every_row) const;
    /// Whether every row of `other` is one of these.
    bool covers(const Manifest& other) const;
};

}  // namespace coinsim
