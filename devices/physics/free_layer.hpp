// The free layer of a perpendicular junction, and the scales that follow from it.
#pragma once

#include <coinsim/core/parameters.hpp>

namespace coinsim {

inline constexpr double gyromagnetic_ratio = 1.76085963e11;  ///< rad / (s T)

/// Its material constants do not change with temperature.
struct FreeLayer {
    double diameter_m = 40e-9;
    double thickness_m = 1.5e-9;
    double magnetisation_a_per_m = 1e6;
    double anisotropy_j_per_m3 = 1e5;
    double damping = 0.02;
    double spin_efficiency = 0.6;

    void declare(Parameters& parameters);
    /// Throws InputError if the barrier is not that of a junction.
    void check() const;

    /// Keff V
    double barrier_j() const;
    /// Δ = Keff V / (kB T)
    double barrier(double kelvin) const;
    /// Bk = 2 Keff / Ms
    double anisotropy_field_t() const { return 2 * anisotropy_j_per_m3 / magnetisation_a_per_m; }
    /// τD = (1 + α²) / (α γ Bk)
    double relaxation_time_s() const;
    /// Ic0 = 4 e α Keff V / (ħ η)
    double critical_current_a() const;
};

}  // namespace coinsim
