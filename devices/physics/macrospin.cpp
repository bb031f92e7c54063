#include <algorithm>
#include <cmath>
#include <numbers>

#include <coinsim/devices/physics/macrospin.hpp>

namespace coinsim {
namespace {

/// Draws from exp(Δ z²) on z > 0 by rejection from exp(Δ z). An applied field then tilts the cone
/// as a whole, which is right while the field is weak.
void start_spin(double barrier, double field_x, const RandomStream& stream, Spins& spins,
                std::size_t lane) {
    std::array<float, 4> uniform{};
    double z = 0;
    std::uint64_t attempt = 0;
    do {
        stream.uniforms(attempt++, 0, uniform);
        z = 1 + std::log1p(uniform[0] * std::expm1(-barrier)) / barrier;
    } while (uniform[1] > std::exp(barrier * z * (z - 1)));
    const double angle = 2 * std::numbers::pi * uniform[2];
    const double x = std::sqrt(1 - z * z) * std::cos(angle);
    const double upright = std::sqrt(1 - field_x * field_x);
    spins.x[lane] = static_cast<float>(x * upright + z * field_x);
    spins.y[lane] = static_cast<float>(std::sqrt(1 - z * z) * std::sin(angle));
    spins.z[lane] = static_cast<float>(z * upright - x * field_x);
}

/// Each thermal component has variance 2 α kB T / (γ Ms V dt).
SpinStep reduced_step(const MacrospinPulse& pulse, double step_s) {
    const FreeLayer& layer = pulse.layer;
    const double turn = gyromagnetic_ratio * layer.anisotropy_field_t() * step_s;
    return {static_cast<float>(turn / (1 + layer.damping * layer.damping)),
            static_cast<float>(layer.damping),
            static_cast<float>(std::sqrt(layer.damping / (layer.barrier(pulse.kelvin) * turn))),
            static_cast<float>(pulse.field_x_t / layer.anisotropy_field_t())};
}

}  // namespace

Spins follow_spins(const MacrospinPulse& pulse, std::span<const Trajectory> trajectories) {
    const auto steps =
        static_cast<std::size_t>(std::ceil(pulse.width_s / pulse.longest_step_s - 1e-9));
    const SpinStep step = reduced_step(pulse, pulse.width_s / static_cast<double>(steps));
    Spins spins;
    spins.z.fill(1);
    for (std::size_t lane = 0; lane < trajectories.size(); ++lane) {
        start_spin(pulse.layer.barrier(pulse.kelvin), step.field_x,
                   trajectories[lane].stream.child(0), spins, lane);
        spins.current[lane] =
            static_cast<float>(trajectories[lane].current_a / pulse.layer.critical_current_a());
    }
    constexpr std::size_t batch = 64;
    std::array<float, 3 * batch> own{};
    std::array<float, 3 * batch * spins_together> noise{};
    for (std::size_t done = 0; done < steps; done += batch) {
        for (std::size_t lane = 0; lane < trajectories.size(); ++lane) {
            trajectories[lane].stream.gaussians(done, 0, own);
            for (std::size_t i = 0; i < own.size(); ++i) {
                noise[i * spins_together + lane] = own[i];
            }
        }
        const std::size_t count = 3 * std::min(batch, steps - done) * spins_together;
        take_heun_steps(step, std::span(noise).first(count), spins);
    }
    return spins;
}

}  // namespace coinsim
