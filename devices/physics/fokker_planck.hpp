// The Fokker-Planck equation of an axially symmetric macrospin, for z = mz and time in units of τD:
//
//     ∂ρ/∂τ = ∂/∂z { (1 − z²) [ (i − k z) ρ + (1 / 2Δ) ∂ρ/∂z ] }
#pragma once

#include <vector>

#include <coinsim/devices/drive/switching_curve.hpp>

namespace coinsim {

struct ReducedPulse {
    double duration = 0;    ///< t / τD
    double current = 0;     ///< i = I / Ic0; a positive one pushes towards z < 0.
    double anisotropy = 1;  ///< k, as a multiple of that at rest. Below 0 the equator is easy.
};

/// Holds a starting distribution, as the means of the Legendre polynomials of z.
class FokkerPlanck {
public:
    /// In thermal equilibrium within z > 0. The barrier is Δ, in units of kT.
    static FokkerPlanck in_upper_well(double barrier);
    static FokkerPlanck on_equator(double barrier);

    /// ⟨sin²θ⟩ at the start.
    double mean_sine_squared() const;
    /// The probability of z < 0 after the pulse.
    double switched(const ReducedPulse& pulse) const;

    /// The reduced current at which a pulse of this duration switches with this probability.
    double current_for(double probability, double duration) const;
    /// `switched` against the current in amperes.
    SwitchingCurve curve(double duration, double critical_current_a) const;

private:
    FokkerPlanck(double barrier, std::vector<double> moments)
        : barrier_(barrier), moments_(std::move(moments)) {}

    double barrier_;
    std::vector<double> moments_;
};

}  // namespace coinsim
