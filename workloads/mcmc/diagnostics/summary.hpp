// Summarises draws as Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021) recommend.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <coinsim/workloads/mcmc/diagnostics/series.hpp>

namespace coinsim::mcmc {

struct Draws {
    std::size_t chains = 1;
    std::size_t parameters = 1;
    std::vector<double> values;  ///< chains × draws × parameters

    std::size_t per_chain() const { return values.size() / (chains * parameters); }
    Series series(std::size_t parameter) const;
};

struct Mixing {
    double ess = 0;    ///< Bulk: of the split chains' normal scores.
    double r_hat = 0;  ///< The larger of those of the normal scores, plain and folded.
    double mcse = 0;   ///< Of the mean.
    double mcse_sd = 0;
};

struct ParameterSummary {
    double mean = 0;
    double sd = 0;
    std::optional<Mixing> mixing;  ///< Undefined if a chain never moves, or has under 4 draws.
};

using Summary = std::vector<ParameterSummary>;

Summary summarise(const Draws& draws);

/// The parameter with the fewest effective samples, unless any is undefined.
std::optional<std::size_t> slowest_parameter(const Summary& summary);
std::optional<double> least_ess(const Summary& summary);
std::optional<double> largest_r_hat(const Summary& summary);

/// R-hat is at most 1.01, and there are 400 effective samples.
bool has_converged(const Summary& summary);

}  // namespace coinsim::mcmc
