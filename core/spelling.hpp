// Suggests what a misspelt name was meant to be.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace coinsim {

/// `Did you mean "x"?` for the nearest of `names`, or the list of them when none is near.
std::string suggest(std::string_view wrong, std::span<const std::string> names);

}  // namespace coinsim
