#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/physics/fokker_planck.hpp>
#include <coinsim/devices/sources/released_junction.hpp>

namespace coinsim {

void ReleasedJunction::declare(Parameters& parameters) {
    PulsedJunction::declare(parameters);
    declare_duration(parameters, "pulse_width_s", pulse_width_s_,
                     "Of the pulse that tips the magnet");
    declare_duration(parameters, "relax_time_s", relax_time_s_,
                     "For falling, under the bias current, and sensing");
}

/// A weak or short pulse leaves more than half of the magnets on the side that they came from.
void ReleasedJunction::prepare(const DeviceSetup& device) {
    PulsedJunction::prepare(device);
    if (const double shortest_s = layer.relaxation_time_s() / 4; relax_time_s_ < shortest_s) {
        throw InputError(
            "device.relax_time_s is {}, but with this device.damping and anisotropy the magnet "
            "needs at least {:.3g} s to fall",
            relax_time_s_, shortest_s);
    }
    const ReducedPulse pulse{.duration = reduced(pulse_width_s_), .anisotropy = 1 - overdrive()};
    const double memory =
        1 - 2 * FokkerPlanck::in_upper_well(layer.barrier(room_kelvin)).switched(pulse);
    memory_ = memory < curve_floor ? 0 : static_cast<float>(memory);
}

void ReleasedJunction::apply(Cells& cells) const {
    std::ranges::fill(cells.correlation, memory_);
}

std::vector<Cost> ReleasedJunction::events(const Operation& operation) const {
    return {
        {"reset", "release_pulse_j", 1, pulse_power_w() * pulse_width_s_,
         "Power × width of the pulse that erases the last bit"},
        {"write", "release_bias_j", 1, operation.mean_square_drive * resistance_ohm * relax_time_s_,
         "I² R t of the bias current, averaged over the cells"},
        {"read", "coin_read_j"}};
}

SwitchingCurve ReleasedJunction::curve_at(double kelvin) const {
    return FokkerPlanck::on_equator(layer.barrier(kelvin))
        .curve(reduced(relax_time_s_), layer.critical_current_a());
}

}  // namespace coinsim
