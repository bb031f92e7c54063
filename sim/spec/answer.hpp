// What the search found for one point of the sweep.
#pragma once

#include <coinsim/sim/spec/trials.hpp>

namespace coinsim::spec {

struct Answer {
    PointRunner& runner;
    const Catalogue& catalogue;
    const Question& question;
    const Json& fixed;  ///< The swept keys' values.
    const Trials& trials;
    const Findings& findings;

    /// The verified design, or else the one that came nearest.
    const Trial& shown_trial() const;
    /// Whether the relaxed key of this index has an effect in any trial.
    bool uses(std::size_t key) const;

    /// An entry of spec.json.
    Json to_json() const;
};

}  // namespace coinsim::spec
