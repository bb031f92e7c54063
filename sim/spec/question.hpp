// What a study asks of `coinsim spec`: requirements to meet, and keys to relax.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <coinsim/sim/reference/catalogue.hpp>
#include <coinsim/sim/spec/search.hpp>
#include <coinsim/sim/study/study.hpp>

namespace coinsim::spec {

struct Requirement {
    std::string figure;
    std::optional<double> at_least;
    std::optional<double> at_most;

    /// How far the whole interval lies inside the bounds, relative to them. Negative if it does
    /// not.
    double margin(double low, double high) const;
};

/// The values that one key may take: at least two, the strictest first.
struct Ladder {
    std::string key;
    std::vector<Json> values;
};

struct Question {
    std::vector<Requirement> requirements;
    std::vector<Ladder> ladders;
    std::string minimise;

    Question(const Study& study, const Catalogue& catalogue);

    std::vector<std::size_t> heights() const;
    /// The names of the required figures, and of the one to minimise.
    std::vector<std::string> figures() const;
    /// Adds the relaxed keys' values to `fixed`.
    Json values(const Rungs& design, Json fixed) const;
};

}  // namespace coinsim::spec
