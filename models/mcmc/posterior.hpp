// The posterior that the block samples, in coordinates z that make it roughly standard normal.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <coinsim/models/mcmc/likelihood.hpp>

namespace coinsim::mcmc {

/// The margin of point n is xₙ·(origin + z), and the model's coefficients are
/// φ = basis × (origin + z). For a binary response φ = θ. For a continuous one φ = (θ/σ, 1/σ),
/// which keeps the margin linear; σ has the prior 1/σ.
struct Posterior {
    std::shared_ptr<const Likelihood> likelihood;
    std::optional<double> prior_sd;  ///< Of each θⱼ; empty is flat.
    std::vector<double> features;    ///< points × parameters
    std::vector<double> origin;
    std::vector<double> basis;  ///< parameters × parameters

    std::size_t parameters() const { return origin.size(); }
    std::size_t points() const { return features.size() / parameters(); }
    bool continuous() const { return likelihood->response() == Response::continuous; }
    std::span<const double> row(std::size_t point) const {
        return std::span(features).subspan(point * parameters(), parameters());
    }

    double margin(std::size_t point, std::span<const double> z) const;
    double log_likelihood(std::size_t point, std::span<const double> z) const {
        return likelihood->log_density(margin(point, z));
    }
    /// Everything in the log posterior that no single point owns; −∞ outside its support.
    double log_prior(std::span<const double> z) const;

    double coefficient(std::size_t index, std::span<const double> z) const;
    /// θ, followed by σ for a continuous response.
    void to_natural(std::span<const double> z, std::span<double> natural) const;
};

}  // namespace coinsim::mcmc
