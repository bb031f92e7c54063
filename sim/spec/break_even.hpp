// Finds the energy of a flip at which one design costs as much as another.
#pragma once

#include <string>

#include <coinsim/sim/store/store.hpp>

namespace coinsim::spec {

/// If `figure` is an energy, each verified answer gains "flip_energy_j", and "break_even" against
/// its baselines and the first few other answers. The first answer's data sheet quotes them.
void add_break_even(Json& answers, const std::string& figure, const Store& store);

}  // namespace coinsim::spec
