#include <algorithm>
#include <cmath>

#include <coinsim/core/statistics.hpp>
#include <coinsim/workloads/mcmc/diagnostics/posterior_error.hpp>

namespace coinsim::mcmc {
namespace {

/// The bounds are Bonferroni's, and widen when few effective samples leave the MCSE itself vague.
BoundedError worst_error(const Summary& sample, const Summary& reference,
                         double ParameterSummary::*estimate, double Mixing::*mcse) {
    const std::optional<double> ess = std::min(least_ess(sample), least_ess(reference));
    const double confidence = 1 - 0.025 / static_cast<double>(sample.size());
    const double reach = ess ? student_t_quantile(confidence, std::max(*ess / 4, 1.0)) : 0;
    BoundedError worst{0.0};
    for (std::size_t j = 0; j < sample.size(); ++j) {
        const double unit = reference[j].sd;
        const double error = std::abs(sample[j].*estimate - reference[j].*estimate) / unit;
        worst.value = std::max(*worst.value, error);
        if (ess) {
            const double margin =
                reach * std::hypot(*sample[j].mixing.*mcse, *reference[j].mixing.*mcse) / unit;
            const Interval before = worst.bounds.value_or(Interval());
            worst.bounds = {std::max(before.low, error - margin),
                            std::max(before.high, error + margin)};
        }
    }
    return worst;
}

}  // namespace

PosteriorError posterior_error(const Summary& sample, const Summary& reference) {
    if (!least_ess(reference)) {
        return {};
    }
    return {worst_error(sample, reference, &ParameterSummary::mean, &Mixing::mcse),
            worst_error(sample, reference, &ParameterSummary::sd, &Mixing::mcse_sd)};
}

}  // namespace coinsim::mcmc
