#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <coinsim/workloads/mcmc/tables.hpp>

namespace coinsim::mcmc {
namespace {

constexpr std::size_t charted_parameters = 6;
constexpr std::size_t charted_chains = 4;
constexpr std::size_t charted_draws = 150;
constexpr std::size_t marginal_bins = 36;

Table summary_table(const MainRun& main) {
    const auto column = [&](const char* name, auto value_of) {
        std::vector<double> values;
        std::ranges::transform(main.summary, std::back_inserter(values), value_of);
        return Table::Column{name, "", std::move(values)};
    };
    const auto mixing = [](double Mixing::*member) {
        return [member](const ParameterSummary& one) {
            return one.mixing ? *one.mixing.*member : NAN;
        };
    };
    return {{{"parameter", "", main.problem.regression.names},
             column("mean", &ParameterSummary::mean),
             column("sd", &ParameterSummary::sd),
             column("mcse", mixing(&Mixing::mcse)),
             column("ess", mixing(&Mixing::ess)),
             column("r_hat", mixing(&Mixing::r_hat))},
            true};
}

/// The rows of one parameter, evenly thinned.
Table trace_table(const Series& series) {
    std::vector<double> draws(std::min(series.length(), charted_draws));
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const std::size_t draw = i * series.length() / draws.size();
        draws[i] = static_cast<double>(draw);
    }
    Table table{{{"draw", "", draws}}};
    for (std::size_t chain = 0; chain < std::min(series.chains, charted_chains); ++chain) {
        std::vector<double> values = draws;
        for (double& value : values) {
            value = series.chain(chain)[static_cast<std::size_t>(value)];
        }
        table.columns.push_back({fmt::format("chain {}", chain + 1), "", std::move(values)});
    }
    return table;
}

std::vector<double> binned_density(const Series& series, double lowest, double width) {
    std::vector<double> density(marginal_bins);
    const double share = 1 / (width * static_cast<double>(series.values.size()));
    for (const double value : series.values) {
        if (const double bin = (value - lowest) / width; bin >= 0 && bin < marginal_bins) {
            density[static_cast<std::size_t>(bin)] += share;
        }
    }
    return density;
}

/// The bins span four standard deviations either side of both means.
Table marginal_table(const MainRun& main, const Reference* reference, std::size_t parameter) {
    const ParameterSummary& own = main.summary[parameter];
    const ParameterSummary& other = reference != nullptr ? reference->summary[parameter] : own;
    const double lowest = std::min(own.mean - 4 * own.sd, other.mean - 4 * other.sd);
    const double highest = std::max(own.mean + 4 * own.sd, other.mean + 4 * other.sd);
    const double width = (highest - lowest) / marginal_bins;
    std::vector<double> centres(marginal_bins);
    for (std::size_t bin = 0; bin < marginal_bins; ++bin) {
        centres[bin] = lowest + (static_cast<double>(bin) + 0.5) * width;
    }
    Table table{{{"value", "", std::move(centres)},
                 {"sampled", "", binned_density(main.draws.series(parameter), lowest, width)}}};
    if (reference != nullptr) {
        table.columns.push_back(
            {"reference", "", binned_density(reference->draws.series(parameter), lowest, width)});
    }
    return table;
}

/// Puts the charted parameters' tables one below another, after a column that numbers them.
Table stacked(std::size_t parameters, const std::function<Table(std::size_t)>& table_of) {
    Table all{{{"parameter"}}};
    for (std::size_t j = 0; j < std::min(parameters, charted_parameters); ++j) {
        const Table part = table_of(j);
        all.columns.resize(1 + part.columns.size());
        for (std::size_t c = 0; c < part.columns.size(); ++c) {
            const auto& more = std::get<0>(part.columns[c].values);
            auto& values = std::get<0>(all.columns[1 + c].values);
            all.columns[1 + c].name = part.columns[c].name;
            values.insert(values.end(), more.begin(), more.end());
            std::get<0>(all.columns[0].values).resize(values.size(), static_cast<double>(j));
        }
    }
    return all;
}

}  // namespace

std::map<std::string, Table> mcmc_tables(const MainRun& main, const Reference* reference) {
    const auto trace = [&](std::size_t j) { return trace_table(main.draws.series(j)); };
    const auto marginal = [&](std::size_t j) { return marginal_table(main, reference, j); };
    return {{"summary", summary_table(main)},
            {"traces", stacked(main.draws.parameters, trace)},
            {"marginals", stacked(main.draws.parameters, marginal)}};
}

}  // namespace coinsim::mcmc
