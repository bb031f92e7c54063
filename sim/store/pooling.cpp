#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include <coinsim/core/statistics.hpp>
#include <coinsim/sim/store/pooling.hpp>

namespace coinsim {
namespace {

/// Offsets from the first value keep the mean of equal values exact.
std::optional<double> mean_over(const std::vector<Json>& repeats, const std::string& name) {
    std::optional<double> first;
    double offsets = 0;
    for (const Json& figures : repeats) {
        const auto figure = figures.find(name);
        if (figure == figures.end() || !figure->is_number()) {
            return {};
        }
        first = first.value_or(figure->get<double>());
        offsets += figure->get<double>() - *first;
    }
    return first ? std::optional(*first + offsets / static_cast<double>(repeats.size())) : first;
}

double scatter_over(const std::vector<Json>& repeats, const std::string& name, double mean) {
    double squares = 0;
    for (const Json& figures : repeats) {
        squares += std::pow(figures.at(name).get<double>() - mean, 2);
    }
    const auto count = static_cast<double>(repeats.size());
    return squares == 0
               ? 0
               : student_t_quantile(0.975, count - 1) * std::sqrt(squares / (count - 1) / count);
}

/// With few repeats, t is large enough to reach past the values that a figure can take.
void keep_in_range(PooledEstimate& estimate, const std::string& name) {
    const bool is_share = name.ends_with("accuracy") || name.ends_with("auroc") || name == "uce" ||
                          name == "probability";
    if ((is_share || name.ends_with("_error")) && estimate.value >= 0) {
        estimate.low = std::max(estimate.low, 0.0);
    }
    if (is_share && estimate.value <= 1) {
        estimate.high = std::min(estimate.high, 1.0);
    }
}

}  // namespace

std::optional<PooledEstimate> pooled_estimate(const std::vector<Json>& repeats,
                                              const std::string& name) {
    const std::optional<double> mean = mean_over(repeats, name);
    if (!mean) {
        return {};
    }
    const double scatter = scatter_over(repeats, name, *mean);
    const double below = *mean - mean_over(repeats, name + "_low").value_or(*mean);
    const double above = mean_over(repeats, name + "_high").value_or(*mean) - *mean;
    PooledEstimate estimate{*mean, *mean - std::hypot(scatter, below),
                            *mean + std::hypot(scatter, above), scatter};
    keep_in_range(estimate, name);
    return estimate;
}

Json pooled_figures(const std::vector<Json>& repeats) {
    Json pooled = repeats.front();
    if (repeats.size() == 1) {
        return pooled;
    }
    for (const auto& [name, value] : pooled.items()) {
        const std::optional<double> mean = mean_over(repeats, name);
        value = mean ? Json(*mean) : Json();
    }
    for (const auto& [name, value] : repeats.front().items()) {
        const auto low = pooled.find(name + "_low");
        const auto high = pooled.find(name + "_high");
        if (low != pooled.end() && high != pooled.end() && low->is_number() && high->is_number()) {
            if (const std::optional<PooledEstimate> estimate = pooled_estimate(repeats, name)) {
                *low = estimate->low;
                *high = estimate->high;
            }
        }
    }
    return pooled;
}

}  // namespace coinsim
