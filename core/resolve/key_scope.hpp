// One JSON object of a study while it is resolved, and why a key does not fit it.
#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/settings.hpp>

namespace coinsim {

struct KeyScope {
    std::string key;  ///< Dotted. Empty at the top level.
    Parameters parameters;
    /// The objects inside it: one for a group, and one for each model of a set.
    std::map<const Parameter*, std::list<KeyScope>> members;
    std::map<const Parameter*, std::string> selected;  ///< Each selector's model.
    bool includes_file = false;                        ///< Its key "file" has supplied other keys.

    /// The names that are given in this object, but not declared.
    std::vector<std::string> undeclared_names(const Settings& settings) const;
    /// Ends a sentence that begins with the key: it is another model's, or it is misspelt.
    std::string why_undeclared(const std::string& name) const;
    [[noreturn]] void refuse_missing(const Parameter& parameter, const Settings& settings) const;
};

bool declares(const Parameters& parameters, const std::string& name);

}  // namespace coinsim
