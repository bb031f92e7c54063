// Builds the contents of results.json, one point at a time.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include <coinsim/sim/store/manifest.hpp>

namespace coinsim {

class Collector {
public:
    using RowFilter = std::function<bool(std::size_t)>;
    using RowSink = std::function<void(const Json&)>;

    Collector(const Store& store, const Manifest& manifest);

    /// `sink` sees each finished row in full.
    Json collect(const RowFilter& wanted, const RowSink& sink) &&;

private:
    /// Empty if the row failed or has not run.
    std::optional<Json> read_row(const Manifest::Point& point, std::uint64_t repeat);
    void note_legend(const Json& record);
    void note_messages(const Json& row);
    void keep(Json row);

    const Store* store_;
    const Manifest* manifest_;
    Json results_;
    std::set<std::string> messages_;
    std::map<std::string, bool> overrides_read_;
    std::size_t missing_ = 0;
};

}  // namespace coinsim
