// Suggests what a misspelt name was meant to be.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace coinsim {

/// Whether at most half of the letters differ.
bool may_misspell(std::string_view wrong, std::string_view name);

/// `Did you mean "x"?` for the nearest of `names`, or the list of them when none is near.
std::string suggest(std::string_view wrong, std::span<const std::string> names);

}  // namespace coinsim
