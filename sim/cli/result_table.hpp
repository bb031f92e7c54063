// Prints results on the terminal.
#pragma once

#include <coinsim/core/json_file.hpp>

namespace coinsim {

constexpr std::size_t max_table_rows = 50;

/// Notes, warnings and failures go to stderr. Returns the exit status that they call for.
int print_problems(const Json& results);

/// The same, after the preamble and a table of the headline figures on stdout.
int print_results(const Json& results);

}  // namespace coinsim
