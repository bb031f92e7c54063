#include <numbers>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/coin_source.hpp>
#include <coinsim/devices/physics/free_layer.hpp>

namespace coinsim {
namespace {

constexpr double boltzmann_j_per_k = 1.380649e-23;
constexpr double electron_charge_c = 1.602176634e-19;
constexpr double reduced_planck_j_s = 1.054571817e-34;

}  // namespace

void FreeLayer::declare(Parameters& parameters) {
    parameters.add("diameter_m", diameter_m, "Of the free layer")
        .unit("m")
        .at_least(1e-9)
        .at_most(1e-6);
    parameters.add("thickness_m", thickness_m, "Of the free layer")
        .unit("m")
        .at_least(1e-10)
        .at_most(1e-7);
    parameters.add("magnetisation_a_per_m", magnetisation_a_per_m, "Saturation magnetisation, Ms")
        .unit("A/m")
        .at_least(1e4)
        .at_most(1e7);
    parameters.add("anisotropy_j_per_m3", anisotropy_j_per_m3, "Effective anisotropy, Keff")
        .unit("J/m³")
        .at_least(1)
        .at_most(1e8);
    parameters.add("damping", damping, "Gilbert damping, α").at_least(1e-4).at_most(1);
    parameters.add("spin_efficiency", spin_efficiency, "Spin-transfer efficiency, η")
        .at_least(0.01)
        .at_most(10);
}

void FreeLayer::check() const {
    if (const double height = barrier(room_kelvin); height < 0.5 || height > 1000) {
        throw InputError(
            "device.diameter_m, thickness_m and anisotropy_j_per_m3 give a barrier of {:.4g} kT at "
            "300 K, but it must lie between 0.5 and 1000. Check their units.",
            height);
    }
}

double FreeLayer::barrier_j() const {
    return anisotropy_j_per_m3 * std::numbers::pi / 4 * diameter_m * diameter_m * thickness_m;
}

double FreeLayer::barrier(double kelvin) const {
    return barrier_j() / (boltzmann_j_per_k * kelvin);
}

double FreeLayer::relaxation_time_s() const {
    return (1 + damping * damping) / (damping * gyromagnetic_ratio * anisotropy_field_t());
}

double FreeLayer::critical_current_a() const {
    return 4 * electron_charge_c * damping * barrier_j() / (reduced_planck_j_s * spin_efficiency);
}

}  // namespace coinsim
