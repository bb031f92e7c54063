// Applies settings to declared parameters. JSON stops here: past it, code sees typed variables.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/settings.hpp>

namespace coinsim {

struct Resolution {
    /// Every key in use, defaults included. Settings that resolve alike describe the same run.
    Json resolved = Json::object();
    /// The given keys that had an effect.
    std::set<std::string> used;
    /// The given keys that had none, each with the error to raise if no other point uses it.
    /// A key that the chosen models do not declare is among them.
    std::map<std::string, std::string> unused;
    /// The keys in use that hold paths.
    std::vector<std::string> path_keys;

    /// Throws InputError for the first unused key.
    void require_all_used() const;
};

/// Keys are read in the order of their declaration, so a group may declare its members from the
/// values before it. Throws InputError for a bad or missing value.
Resolution resolve(const std::function<void(Parameters&)>& declare, Settings settings);

}  // namespace coinsim
