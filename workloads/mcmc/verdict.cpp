#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <coinsim/workloads/mcmc/verdict.hpp>

namespace coinsim::mcmc {
namespace {

/// Catches faults of the coins that the audit does not look for.
constexpr double tolerated_posterior_error = 0.05;

std::optional<std::string> convergence_warning(const Summary& summary) {
    if (has_converged(summary)) {
        return {};
    }
    if (!least_ess(summary)) {
        return "A chain never moved, so the effective sample size is undefined. Check the coins, "
               "and raise workload.precision_bits or workload.draws.";
    }
    return fmt::format(
        "The chains have not converged: R-hat is {:.3f} (at most 1.01 wanted) with {:.0f} "
        "effective samples (400 wanted). Raise workload.draws.",
        *largest_r_hat(summary), *least_ess(summary));
}

std::optional<std::string> prior_warning(const MainRun& main) {
    const Posterior& posterior = main.problem.posterior();
    const std::size_t slopes = posterior.parameters() - (posterior.continuous() ? 1 : 0);
    for (std::size_t j = 0; posterior.prior_sd && j < slopes; ++j) {
        const ParameterSummary& summary = main.summary[j];
        if (std::abs(summary.mean) > 2 * *posterior.prior_sd ||
            2 * summary.sd > *posterior.prior_sd) {
            return fmt::format(
                "The prior shapes the coefficient of \"{}\" ({:.3g} ± {:.3g}, with "
                "workload.prior_sd {:g}). If that is not meant, rescale the data or widen the "
                "prior.",
                main.problem.regression.names[j], summary.mean, summary.sd, *posterior.prior_sd);
        }
    }
    return {};
}

}  // namespace

std::vector<std::string> reasons_for_approximate(const MainRun& main, const PosteriorError& error) {
    std::vector<std::string> reasons;
    const Design& design = main.chip.design;
    if (design.low_precision() && !design.corrected()) {
        reasons.emplace_back("the naive sampler does not correct its rounding");
    }
    if (design.uniform_bits) {
        reasons.push_back(fmt::format("accept tests use only {} bits", *design.uniform_bits));
    }
    const std::optional<CoinFault>& fault = main.run.coin_fault;
    if (fault && std::abs(fault->size) > CoinAudit::threshold) {
        reasons.push_back(fmt::format("the coins have a {} of {:.3g}, past the threshold of ±{}",
                                      fault->name, fault->size, CoinAudit::threshold));
    }
    const double proven = std::max(error.mean.bounds.value_or(Interval()).low,
                                   error.sd.bounds.value_or(Interval()).low);
    if (fault && has_converged(main.summary) && proven > tolerated_posterior_error) {
        reasons.push_back(
            fmt::format("the posterior's error is at least {:.3g}, past the threshold of {}",
                        proven, tolerated_posterior_error));
    }
    return reasons;
}

std::vector<std::string> sampling_warnings(const MainRun& main) {
    std::vector<std::string> warnings = main.problem.regression.warnings;
    for (const auto& warning : {warnings.empty() ? prior_warning(main) : std::nullopt,
                                convergence_warning(main.summary)}) {
        if (warning) {
            warnings.push_back(*warning);
        }
    }
    return warnings;
}

}  // namespace coinsim::mcmc
