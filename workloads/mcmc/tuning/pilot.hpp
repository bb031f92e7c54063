// Tunes the proposal with short runs on ideal coins. Every sampler and device then shares it.
#pragma once

#include <coinsim/models/mcmc/design.hpp>

namespace coinsim::mcmc {

inline constexpr int default_screening_steps = 16;

/// Standard deviations of one step.
struct StepSizes {
    double plain = 0;     ///< On the posterior.
    double screened = 0;  ///< On the screening density.
};

/// Fits a normal law to a posterior that is centred on its mode, and keeps that shape if it screens
/// well. Otherwise the coordinates move to the moments of pilot runs, which tune the plain step
/// too.
StepSizes tune_proposal(Posterior& posterior);

/// The double sampler.
Design double_design(const StepSizes& steps, int screening_steps);

}  // namespace coinsim::mcmc
