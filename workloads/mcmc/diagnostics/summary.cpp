#include <algorithm>
#include <cmath>
#include <cstdint>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <coinsim/core/parallel.hpp>
#include <coinsim/core/statistics.hpp>
#include <coinsim/workloads/mcmc/diagnostics/summary.hpp>

namespace coinsim::mcmc {
namespace {

/// Equal neighbours, which every rejection makes, are ranked together.
struct Stay {
    double value = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool operator<(const Stay& other) const { return value < other.value; }
};

std::vector<Stay> sorted_stays(const std::vector<double>& values) {
    std::vector<Stay> stays;
    stays.reserve(values.size());
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        if (i == 0 || values[i] != values[i - 1]) {
            stays.push_back({values[i], i});
        }
        ++stays.back().count;
    }
    boost::sort::pdqsort_branchless(stays.begin(), stays.end(), std::less<Stay>());
    return stays;
}

/// Replaces an even number of values by their distances from the median, still sorted.
void fold_about_median(std::vector<Stay>& stays, std::size_t total) {
    auto lower = stays.begin();
    std::size_t reached = lower->count;
    while (reached < total / 2) {
        reached += (++lower)->count;
    }
    const double median = (lower->value + (reached > total / 2 ? lower : lower + 1)->value) / 2;
    for (Stay& stay : stays) {
        stay.value = std::abs(stay.value - median);
    }
    std::reverse(stays.begin(), lower + 1);
    std::inplace_merge(stays.begin(), lower + 1, stays.end());
}

/// Φ⁻¹((rank − 3/8)/(total + 1/4)). Ties take their average rank, so ranks go in halves.
class NormalScores {
public:
    explicit NormalScores(std::size_t total) : scores_(2 * total + 1), total_(total) {
        for (std::size_t twice = 2; twice <= total; ++twice) {
            const double rank = static_cast<double>(twice) / 2;
            scores_[twice] = normal_quantile((rank - 0.375) / (static_cast<double>(total) + 0.25));
            scores_[2 * total + 2 - twice] = -scores_[twice];
        }
    }

    Series of(const std::vector<Stay>& stays, std::size_t chains) const {
        Series series{chains, std::vector<double>(total_)};
        std::size_t below = 0;
        for (auto tie = stays.begin(); tie != stays.end();) {
            std::size_t count = 0;
            auto end = tie;
            for (; end != stays.end() && end->value == tie->value; ++end) {
                count += end->count;
            }
            for (; tie != end; ++tie) {
                std::fill_n(&series.values[tie->first], tie->count, scores_[2 * below + count + 1]);
            }
            below += count;
        }
        return series;
    }

private:
    std::vector<double> scores_;
    std::size_t total_;
};

bool any_chain_stuck(const Series& series) {
    for (std::size_t chain = 0; chain < series.chains; ++chain) {
        const std::span<const double> values = series.chain(chain);
        if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end()) {
            return true;
        }
    }
    return false;
}

/// By the delta method, from the error of the mean square of the standardised values.
double error_of_sd(Series series, const ParameterSummary& summary) {
    for (double& value : series.values) {
        value = std::pow((value - summary.mean) / summary.sd, 2);
    }
    const auto total = static_cast<double>(series.values.size());
    const double spread = variance_of(series.values) * (total - 1) / total;
    return summary.sd *
           std::sqrt(spread / effective_size(split_chains(series)) / mean_of(series.values)) / 2;
}

ParameterSummary summarise_series(const Series& series, const NormalScores& scores) {
    ParameterSummary summary{mean_of(series.values), std::sqrt(variance_of(series.values))};
    if (series.length() < 4 || any_chain_stuck(series)) {
        return summary;
    }
    Series halves = split_chains(series);
    std::vector<Stay> stays = sorted_stays(halves.values);
    const Series bulk = scores.of(stays, halves.chains);
    fold_about_median(stays, halves.values.size());
    const double r_hat =
        std::fmax(scale_reduction(bulk), scale_reduction(scores.of(stays, halves.chains)));
    const Mixing mixing{effective_size(bulk), r_hat,
                        summary.sd / std::sqrt(effective_size(std::move(halves))),
                        error_of_sd(series, summary)};
    if (std::isfinite(mixing.ess + mixing.r_hat + mixing.mcse + mixing.mcse_sd)) {
        summary.mixing = mixing;
    }
    return summary;
}

bool all_mixing_defined(const Summary& summary) {
    return std::ranges::all_of(summary, [](const auto& one) { return one.mixing.has_value(); });
}

}  // namespace

Series Draws::series(std::size_t parameter) const {
    Series series{chains, std::vector<double>(values.size() / parameters)};
    for (std::size_t i = 0; i < series.values.size(); ++i) {
        series.values[i] = values[i * parameters + parameter];
    }
    return series;
}

Summary summarise(const Draws& draws) {
    const NormalScores scores(2 * draws.chains * (draws.per_chain() / 2));
    Summary summary(draws.parameters);
    parallel_for(draws.parameters,
                 [&](std::size_t j) { summary[j] = summarise_series(draws.series(j), scores); });
    return summary;
}

std::optional<std::size_t> slowest_parameter(const Summary& summary) {
    if (!all_mixing_defined(summary)) {
        return {};
    }
    return std::ranges::min_element(summary, {}, [](const auto& one) { return one.mixing->ess; }) -
           summary.begin();
}

std::optional<double> least_ess(const Summary& summary) {
    const std::optional<std::size_t> slowest = slowest_parameter(summary);
    return slowest ? std::optional(summary[*slowest].mixing->ess) : std::nullopt;
}

std::optional<double> largest_r_hat(const Summary& summary) {
    if (!all_mixing_defined(summary)) {
        return {};
    }
    return std::ranges::max(summary, {}, [](const auto& one) { return one.mixing->r_hat; })
        .mixing->r_hat;
}

bool has_converged(const Summary& summary) {
    return least_ess(summary) >= 400 && largest_r_hat(summary) <= 1.01;
}

}  // namespace coinsim::mcmc
