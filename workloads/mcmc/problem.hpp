// A posterior made ready for sampling, which all the points of a sweep share.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include <coinsim/workloads/input_cache.hpp>
#include <coinsim/workloads/mcmc/data/observations.hpp>
#include <coinsim/workloads/mcmc/diagnostics/summary.hpp>
#include <coinsim/workloads/mcmc/tuning/pilot.hpp>
#include <coinsim/workloads/mcmc/tuning/regression.hpp>

namespace coinsim::mcmc {

struct ProblemKeys {
    Chosen<Likelihood> model;
    DataKeys data;
    std::optional<double> prior_sd = 10;

    void declare(Parameters& parameters);
};

struct Problem {
    std::string cache_key;
    std::string description;
    std::optional<std::string> derived_table;  ///< As CSV, if the data were not a table.
    Regression regression;
    StepSizes steps;

    const Posterior& posterior() const { return regression.posterior; }
    /// Maps rows of z back to the model's parameters.
    Draws natural_draws(std::vector<double> z, std::size_t chains) const;
};

std::shared_ptr<const Problem> load_problem(const ProblemKeys& keys, InputCache& inputs);

}  // namespace coinsim::mcmc
