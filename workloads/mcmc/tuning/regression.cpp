#include <algorithm>
#include <cmath>
#include <numeric>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/mcmc/tuning/laplace.hpp>
#include <coinsim/workloads/mcmc/tuning/regression.hpp>

namespace coinsim::mcmc {
namespace {

/// Rows are ±(1, x) for a binary response, and (−1, −x, y) for a continuous one.
std::vector<double> folded_rows(const Observations& observations, Response response) {
    std::vector<double> rows;
    auto predictor = observations.predictors.begin();
    for (const double target : observations.target) {
        const double sign = response == Response::binary && target == 1 ? 1 : -1;
        rows.push_back(sign);
        for (std::size_t j = 0; j < observations.predictor_names.size(); ++j) {
            rows.push_back(sign * *predictor++);
        }
        if (response == Response::continuous) {
            rows.push_back(target);
        }
    }
    return rows;
}

/// Starts at θ = 0, with each column scaled to about unit length.
Posterior unfitted(Posterior posterior, std::size_t parameters) {
    std::vector<double> squares(parameters);
    for (std::size_t i = 0; i < posterior.features.size(); ++i) {
        squares[i % parameters] += posterior.features[i] * posterior.features[i];
    }
    posterior.origin.assign(parameters, 0);
    posterior.basis.assign(parameters * parameters, 0);
    for (std::size_t j = 0; j < parameters; ++j) {
        posterior.basis[j * parameters + j] = squares[j] > 0 ? 1 / std::sqrt(squares[j]) : 1;
    }
    for (std::size_t i = 0; i < posterior.features.size(); ++i) {
        posterior.features[i] *= posterior.basis[i % parameters * (parameters + 1)];
    }
    if (posterior.continuous()) {
        posterior.origin.back() = std::sqrt(posterior.points());
    }
    return posterior;
}

std::string redundancy_of(const Observations& observations, std::size_t predictor) {
    const std::size_t width = observations.predictor_names.size();
    bool constant = true;
    for (std::size_t i = predictor; i < observations.predictors.size(); i += width) {
        constant = constant && observations.predictors[i] == observations.predictors[predictor];
    }
    return fmt::format("{}: the column \"{}\" is {}", observations.source,
                       observations.predictor_names[predictor],
                       constant ? "constant" : "a linear combination of the columns before it");
}

/// Returns a warning for each column that only the prior can tell from the others.
std::vector<std::string> check_columns(const Observations& observations, const Posterior& start) {
    std::vector<std::string> warnings;
    const std::vector<std::size_t> dependent = dependent_columns(start);
    if (start.continuous() && (start.points() <= start.parameters() ||
                               std::ranges::count(dependent, start.parameters() - 1) > 0)) {
        throw InputError(
            "{}: the predictors fit \"{}\" exactly, or there are too few rows, so its noise has no "
            "posterior. Add rows, raise workload.limit or remove predictors.",
            observations.source, observations.target_name);
    }
    for (const std::size_t column : dependent) {
        const std::string redundancy = redundancy_of(observations, column - 1);
        if (!start.prior_sd) {
            throw InputError(
                "{}, so a flat prior gives no posterior. Remove it, or set workload.prior_sd.",
                redundancy);
        }
        warnings.push_back(redundancy + ", so only the prior decides its coefficient.");
    }
    return warnings;
}

/// A continuous response far from a narrow prior can have two modes: one that believes the data,
/// and one that puts them down to noise.
ModeSearch best_mode(const Posterior& start, bool identified) {
    ModeSearch direct = find_mode(start);
    if (!start.continuous() || !start.prior_sd || !identified) {
        return direct;
    }
    Posterior flat = start;
    flat.prior_sd.reset();
    Posterior fitted = find_mode(std::move(flat)).posterior;
    fitted.prior_sd = start.prior_sd;
    ModeSearch from_data = find_mode(std::move(fitted));
    const bool better = from_data.log_density > direct.log_density || !direct.converged;
    return std::move(from_data.converged && better ? from_data : direct);
}

bool separates(const Posterior& posterior) {
    const std::vector<double> mode(posterior.parameters());
    for (std::size_t n = 0; n < posterior.points(); ++n) {
        if (posterior.margin(n, mode) <= 0) {
            return false;
        }
    }
    return !posterior.continuous();
}

void require_mode(const Observations& observations, const ModeSearch& search) {
    if (search.converged) {
        return;
    }
    if (search.posterior.continuous()) {
        throw InputError(
            "{}: the posterior has no mode. Most of \"{}\" may be fitted exactly, or be far beyond "
            "the prior. Check the data and workload.prior_sd.",
            observations.source, observations.target_name);
    }
    throw InputError(
        "{}: the data are separable: the predictors tell the values of \"{}\" apart without error, "
        "in some or all rows, so the coefficients grow without limit. {} workload.prior_sd, or "
        "remove the separating predictor.",
        observations.source, observations.target_name, search.posterior.prior_sd ? "Lower" : "Set");
}

}  // namespace

Regression fit_regression(const Observations& observations,
                          std::shared_ptr<const Likelihood> likelihood,
                          std::optional<double> prior_sd) {
    const Response response = likelihood->response();
    std::vector<std::string> names{"intercept"};
    names.insert(names.end(), observations.predictor_names.begin(),
                 observations.predictor_names.end());
    if (response == Response::continuous) {
        names.emplace_back("sigma");
    }
    const Posterior start = unfitted(
        {std::move(likelihood), prior_sd, folded_rows(observations, response)}, names.size());
    std::vector<std::string> warnings = check_columns(observations, start);
    ModeSearch search = best_mode(start, warnings.empty());
    require_mode(observations, search);
    if (separates(search.posterior)) {
        warnings.push_back(
            fmt::format("{}: the data are separable, so only the prior limits the coefficients.",
                        observations.source));
    }
    return {std::move(search.posterior), std::move(names), std::move(warnings)};
}

}  // namespace coinsim::mcmc
