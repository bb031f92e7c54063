// Prints results on the terminal.
#pragma once

#include <coinsim/core/json_file.hpp>

namespace coinsim {

/// The preamble and the headline figures go to stdout; notes, warnings and failures to stderr.
/// Returns the exit status that the failures call for.
int print_results(const Json& results);

}  // namespace coinsim
