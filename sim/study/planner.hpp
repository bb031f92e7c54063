// Checks the points of a study before any of them runs.
#pragma once

#include <map>
#include <set>
#include <string>

#include <coinsim/sim/study/identity.hpp>

namespace coinsim {

struct PlannedPoint {
    std::string identity;
    Json values;  ///< Of the varied keys.
    Json swept;   ///< The same, with null for a key that this point does not use.
};

class Planner {
public:
    Planner(const Study& study, Identities& identities, InputCache& inputs)
        : study_(&study), identities_(&identities), inputs_(&inputs) {}

    /// Throws InputError if the point cannot run.
    PlannedPoint check(const Json& values);

    /// Throws InputError for a key that none of the points checked so far uses.
    void require_all_used() const;

private:
    const Study* study_;
    Identities* identities_;
    InputCache* inputs_;
    std::set<std::string> used_;
    std::map<std::string, std::string> unused_;
};

}  // namespace coinsim
