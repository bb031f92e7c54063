// Turns observations into a posterior, or says why they have none.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <coinsim/models/mcmc/posterior.hpp>
#include <coinsim/workloads/mcmc/data/observations.hpp>

namespace coinsim::mcmc {

struct Regression {
    Posterior posterior;             ///< Centred on the mode, and whitened by the curvature there.
    std::vector<std::string> names;  ///< The intercept, the predictors, and σ if there is one.
    std::vector<std::string> warnings;
};

/// Throws InputError if the posterior is improper.
Regression fit_regression(const Observations& observations,
                          std::shared_ptr<const Likelihood> likelihood,
                          std::optional<double> prior_sd);

}  // namespace coinsim::mcmc
