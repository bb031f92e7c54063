// Runs the double sampler beside the study's own, for its error and its speed-up.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <coinsim/models/mcmc/chip.hpp>
#include <coinsim/workloads/mcmc/problem.hpp>

namespace coinsim::mcmc {

/// The study's own run.
struct MainRun {
    const Problem& problem;
    const Chip& chip;
    const Lane& lane;
    const Job& job;
    ChipRun run;
    Draws draws;
    Summary summary;
};

struct Reference {
    Draws draws;
    Summary summary;
};

/// Ratios of effective samples per cycle, or per joule. Each is undefined if an ESS is.
struct Gains {
    std::optional<double> single_chain;
    std::optional<double> interleaved;
    std::optional<double> equal_bandwidth;
    std::optional<double> same_screening;
    std::optional<double> energy;
    std::optional<double> area;  ///< The price of `single_chain`: whole chip over whole chip.
};

struct Comparison {
    std::shared_ptr<const Reference> reference;  ///< Double precision on ideal coins.
    Gains gains;
    std::vector<LedgerLine> baseline_energy;  ///< For as many effective samples.
};

/// `job` sets the length and the coins of the other runs.
Comparison compare_with_double(const MainRun& main, const Job& job, InputCache& inputs);

}  // namespace coinsim::mcmc
