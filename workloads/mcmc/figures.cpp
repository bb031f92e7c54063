#include <coinsim/workloads/estimate.hpp>
#include <coinsim/workloads/mcmc/figures.hpp>

namespace coinsim::mcmc {
namespace {

using Figures = std::vector<Figure>;

std::optional<double> ratio_of(std::optional<double> amount, double whole) {
    return amount && whole > 0 ? std::optional(*amount / whole) : std::nullopt;
}

std::optional<double> only_with(bool defined, double value) {
    return defined ? std::optional(value) : std::nullopt;
}

Figures mixing_figures(const MainRun& main) {
    const std::optional<double> ess = least_ess(main.summary);
    const Sample& sample = main.run.sample;
    const auto draws = static_cast<double>(main.draws.chains * main.draws.per_chain());
    const double bright = static_cast<double>(sample.bright_points) / draws;
    const auto points = static_cast<double>(main.problem.posterior().points());
    return {{"ess", ess, "", "Effective samples, the least over the parameters", true},
            {"r_hat", largest_r_hat(main.summary), "", "R-hat, the largest over the parameters"},
            {"ess_per_cycle", ratio_of(ess, static_cast<double>(main.run.cycles)), "",
             "Effective samples per cycle"},
            {"ess_per_joule", ratio_of(ess, total_of(main.run.ledger.energy_lines())), "1/J",
             "Effective samples per joule"},
            {"acceptance", static_cast<double>(sample.accepted) / draws, "",
             "Share of the iterations that moved"},
            {"bright_fraction", only_with(main.chip.design.corrected(), bright / points), "",
             "Mean share of the points that are bright"},
            {"stall_fraction",
             static_cast<double>(main.run.stall_cycles) / static_cast<double>(sample.chain_cycles),
             "", "Share of a chain's cycles spent waiting for coins"}};
}

Figures exactness_figures(const MainRun& main, bool exact) {
    const std::optional<CoinFault>& fault = main.run.coin_fault;
    return {{"exact", exact ? 1 : 0, "", "1 if the sampler and its coins are exact, else 0", true},
            {"coin_fault", fault ? std::optional(std::abs(fault->size)) : std::nullopt, "",
             "Largest bias or correlation measured in an imperfect device's conditioned coins"}};
}

Figures gain_figures(const Gains& gains) {
    return {{"speedup", gains.single_chain, "",
             "Effective samples per cycle over plain double precision, one chain at a time", true},
            {"speedup_interleaved", gains.interleaved, "", "Speed-up with the chains interleaved"},
            {"speedup_equal_bandwidth", gains.equal_bandwidth, "",
             "Speed-up with the chains interleaved, at the double sampler's data bandwidth"},
            {"speedup_same_screening", gains.same_screening, "",
             "Speed-up over double precision with the same screening, one chain at a time"},
            {"energy_gain", gains.energy, "",
             "Effective samples per joule over plain double precision"},
            {"area_ratio", gains.area, "",
             "Area over that of plain double precision, data memory included"}};
}

Figures design_figures(const Design& design, const Floorplan& plan) {
    return {{"lane_bits", only_with(design.low_precision(), design.lane.bits), "",
             "Word of a fixed lane, or stored mantissa of a float lane"},
            {"lanes", static_cast<double>(plan.pass_lanes), "", "Lanes that pass over all points"},
            {"correction_lanes",
             only_with(design.corrected(), static_cast<double>(plan.correction_lanes)), "",
             "Double-precision lanes for bright points"},
            {"nomination_rate", only_with(design.corrected(), design.nomination_rate), "",
             "Chance that an iteration nominates a dark point"}};
}

}  // namespace

void add_mcmc_figures(Outcome& outcome, const MainRun& main, const PosteriorError& error,
                      const Gains& gains, bool exact) {
    const auto add = [&](const Figures& figures) {
        outcome.figures.insert(outcome.figures.end(), figures.begin(), figures.end());
    };
    add(mixing_figures(main));
    add(exactness_figures(main, exact));
    add_estimate(outcome,
                 {"posterior_mean_error", error.mean.value, "",
                  "Worst error of a mean, in reference standard deviations", true},
                 error.mean.bounds);
    add_estimate(outcome,
                 {"posterior_sd_error", error.sd.value, "",
                  "Worst relative error of a standard deviation", true},
                 error.sd.bounds);
    add(gain_figures(gains));
    add(design_figures(main.chip.design, main.run.plan));
}

}  // namespace coinsim::mcmc
