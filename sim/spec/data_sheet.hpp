// Puts an answer in the lines that `coinsim spec` prints.
#pragma once

#include <string>
#include <vector>

#include <coinsim/sim/spec/answer.hpp>

namespace coinsim::spec {

/// `units` maps the names of figures to their units.
std::vector<std::string> data_sheet(const Answer& answer, const Json& units);

}  // namespace coinsim::spec
