// Integrates the stochastic Landau-Lifshitz-Gilbert-Slonczewski equation for many spins at once.
//
//     dm/dt = −[ m × (B − α a p) + m × (m × (α B + a p)) ],  p = −z,  a = α I / Ic0
//
// Fields are in units of Bk, and time in units of (1 + α²) / (γ Bk).
#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace coinsim {

inline constexpr std::size_t spins_together = 16;

struct Spins {
    using Lanes = std::array<float, spins_together>;

    Lanes x{};
    Lanes y{};
    Lanes z{};
    Lanes current{};  ///< I / Ic0
};

struct SpinStep {
    float time_step;
    float damping;
    float thermal_field;  ///< Standard deviation of each component.
    float field_x;        ///< Applied, in the plane.
};

/// Takes stochastic Heun steps, with the same noise in both stages. `gaussians` is
/// [step][axis][spin].
void take_heun_steps(const SpinStep& step, std::span<const float> gaussians, Spins& spins);

}  // namespace coinsim
