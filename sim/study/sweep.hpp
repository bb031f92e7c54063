// The points of a study: every combination of its axes.
#pragma once

#include <string>
#include <vector>

#include <coinsim/sim/reference/catalogue.hpp>
#include <coinsim/sim/study/study.hpp>

namespace coinsim {

/// An axis is one key, a group of keys that move together, or a seeded random sample of keys.
class Sweep {
public:
    Sweep(const Study& study, const Catalogue& catalogue);

    std::size_t size() const { return size_; }
    std::vector<std::string> keys() const;

    /// Maps each key to its value at one point. The last axis changes fastest.
    Json values(std::size_t point) const;

private:
    struct Column {
        std::string key;
        std::vector<Json> values;
    };
    using Axis = std::vector<Column>;

    Axis together(const Json& group, const Catalogue& catalogue) const;
    Axis sampled(const Json& group, const Catalogue& catalogue) const;
    void add(Axis axis, std::uint64_t repeats);

    std::string place_;
    std::vector<Axis> axes_;
    std::size_t size_ = 1;
};

}  // namespace coinsim
