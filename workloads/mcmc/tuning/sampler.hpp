// Turns the sampler's keys into a frozen design, with its lanes.
#pragma once

#include <memory>
#include <optional>

#include <coinsim/core/parameters.hpp>
#include <coinsim/workloads/mcmc/tuning/pilot.hpp>

namespace coinsim::mcmc {

struct SamplerKeys {
    enum class Kind { firefly, double_precision, naive };

    Kind sampler = Kind::firefly;
    Arithmetic lane = Arithmetic::fixed_point;
    ErrorBound bound = ErrorBound::margin;
    std::optional<int> precision_bits;
    std::optional<int> screening_steps;
    std::optional<int> uniform_bits;

    void declare(Parameters& parameters);

    /// The design, but for what the data decide.
    Design outline() const;
};

struct Sampler {
    Design design;
    std::unique_ptr<Lane> lane;
};

/// Sets the nomination rate from the expected share of bright points. Unless the keys fix the
/// precision, it rises until few points are bright, since many make the chain sticky.
Sampler build_sampler(const SamplerKeys& keys, const Posterior& posterior, const StepSizes& steps);

}  // namespace coinsim::mcmc
