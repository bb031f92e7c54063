#include <algorithm>

#include <fmt/core.h>

#include <coinsim/workloads/mcmc/problem.hpp>

namespace coinsim::mcmc {
namespace {

/// The values of all the keys, the model's own included.
std::string cache_key_of(ProblemKeys keys) {
    Parameters parameters;
    keys.declare(parameters);
    keys.model->declare(parameters);
    std::string key = keys.model.entry->name;
    for (const Parameter& parameter : parameters.all()) {
        key += '\n';
        for (const Scalar& value : parameter.get()) {
            key += std::visit([](const auto& one) { return fmt::format("{}\t", one); }, value);
        }
    }
    return key;
}

Problem prepare_problem(const ProblemKeys& keys, std::string cache_key) {
    const Observations observations = load_observations(keys.data, keys.model->response());
    Regression regression = fit_regression(observations, keys.model.model, keys.prior_sd);
    const StepSizes steps = tune_proposal(regression.posterior);
    return {
        std::move(cache_key),
        fmt::format("Model: {} regression of {}; {} points, {} parameters", keys.model.entry->name,
                    observations.description, observations.target.size(), regression.names.size()),
        keys.data.names_images() ? std::optional(to_csv(observations)) : std::nullopt,
        std::move(regression), steps};
}

}  // namespace

void ProblemKeys::declare(Parameters& parameters) {
    parameters.select("model", model, "logistic", "The likelihood");
    data.declare(parameters);
    parameters
        .add("prior_sd", prior_sd,
             "Of the normal prior on the intercept and each raw column's coefficient; null is flat")
        .at_least(1e-12)
        .at_most(1e12);
}

Draws Problem::natural_draws(std::vector<double> z, std::size_t chains) const {
    std::vector<double> natural(posterior().parameters());
    std::vector<double> previous;
    for (std::size_t first = 0; first < z.size(); first += natural.size()) {
        const std::span<double> draw(&z[first], natural.size());
        if (!std::ranges::equal(draw, previous)) {
            previous.assign(draw.begin(), draw.end());
            posterior().to_natural(draw, natural);
        }
        std::ranges::copy(natural, draw.begin());
    }
    return {chains, natural.size(), std::move(z)};
}

std::shared_ptr<const Problem> load_problem(const ProblemKeys& keys, InputCache& inputs) {
    const std::string key = cache_key_of(keys);
    return inputs.get<Problem>(key, [&] { return prepare_problem(keys, key); });
}

}  // namespace coinsim::mcmc
