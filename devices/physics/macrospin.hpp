// Follows single macrospins through a write pulse, each with its own thermal noise.
#pragma once

#include <cstddef>
#include <span>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/physics/free_layer.hpp>
#include <coinsim/devices/physics/macrospin_kernel.hpp>

namespace coinsim {

struct MacrospinPulse {
    FreeLayer layer;
    double kelvin;
    double width_s;
    double longest_step_s;
    double field_x_t = 0;
};

struct Trajectory {
    RandomStream stream;
    double current_a;
};

/// Starts up to `spins_together` spins in equilibrium around +z, and returns them after the pulse.
/// A spin's path depends on its own stream alone.
Spins follow_spins(const MacrospinPulse& pulse, std::span<const Trajectory> trajectories);

}  // namespace coinsim
