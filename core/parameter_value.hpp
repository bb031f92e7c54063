// Moves one parameter's value between JSON and the variable that it is bound to.
#pragma once

#include <string>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/settings.hpp>

namespace coinsim {

/// Checks `given` against the declaration and stores it.
void assign(const Parameter& parameter, const Json& given, const std::string& key,
            const Origin& origin);

/// The bound variable's value: the default, until something is assigned.
Json current_value(const Parameter& parameter);

/// Throws the InputError for a value that the parameter does not accept.
[[noreturn]] void refuse(const Parameter& parameter, const Json& given, const std::string& key,
                         const Origin& origin);

}  // namespace coinsim
