// Stores the given values in their variables, and creates the models that they name.
#pragma once

#include <set>
#include <string>

#include <coinsim/core/resolve/key_scope.hpp>

namespace coinsim {

/// Reads `scope` and the objects inside it. `settings` gains the keys of included files. `used`
/// gains the keys that no parameter declares: those that name such a file, or a model of a set.
void read_scope(KeyScope& scope, Settings& settings, std::set<std::string>& used);

}  // namespace coinsim
