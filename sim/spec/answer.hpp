// What the search found for one point of the sweep, as data and as a data sheet.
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

    /// An entry of spec.json.
    Json to_json() const;
};

}  // namespace coinsim::spec
