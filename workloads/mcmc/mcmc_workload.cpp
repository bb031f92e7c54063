// Samples the posterior of a regression on the MCMC block, and scores the draws.
#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/mcmc/conditioning.hpp>
#include <coinsim/workloads/mcmc/figures.hpp>
#include <coinsim/workloads/mcmc/tables.hpp>
#include <coinsim/workloads/mcmc/tuning/sampler.hpp>
#include <coinsim/workloads/mcmc/verdict.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/workload.hpp>

namespace coinsim::mcmc {
namespace {

constexpr std::uint64_t most_stored_values = std::uint64_t{1} << 28;

Outcome outcome_of(MainRun& main, const Comparison& comparison) {
    const Reference* reference = comparison.reference.get();
    const PosteriorError error =
        reference != nullptr ? posterior_error(main.summary, reference->summary) : PosteriorError();
    const std::vector<std::string> reasons = reasons_for_approximate(main, error);
    Outcome outcome{.tables = mcmc_tables(main, reference),
                    .preamble = {main.problem.description,
                                 "Coin conditioning: " + describe(main.chip.device.conditioning())},
                    .warnings = sampling_warnings(main)};
    add_mcmc_figures(outcome, main, error, comparison.gains, reasons.empty());
    for (const std::string& reason : reasons) {
        outcome.warnings.push_back("The run is approximate, not exact: " + reason + ".");
    }
    if (!comparison.baseline_energy.empty()) {
        outcome.baselines["double precision"] = comparison.baseline_energy;
    }
    if (main.problem.derived_table) {
        outcome.files["data.csv"] = *main.problem.derived_table;
    }
    const ChipRun& run = main.run;
    add_totals(
        outcome,
        {run.cycles, main.chip.hardware.clock_hz, run.flips, run.devices, run.flip_interval_s},
        run.ledger);
    Draws& draws = main.draws;
    outcome.arrays["draws"] = {{draws.chains, draws.per_chain(), draws.parameters},
                               std::move(draws.values)};
    return outcome;
}

class McmcWorkload : public Workload {
public:
    void declare(Parameters& parameters) override {
        problem_.declare(parameters);
        sampler_.declare(parameters);
        parameters.add("chains", chains_, "How many chains to run").at_least(1).at_most(1024);
        parameters.add("draws", draws_, "Draws kept from each chain").at_least(4).at_most(1e9);
        parameters
            .add("warmup", warmup_,
                 "Iterations of each chain before its draws; null is 100, and 20 per parameter")
            .at_most(1e9);
        parameters
            .add("comparison_draws", comparison_draws_,
                 "Draws per chain of the reference and the baselines; null is draws, up to 25000; "
                 "0 leaves out errors and speed-ups")
            .at_most(1e9);
    }

    void declare_hardware(Parameters& parameters) override {
        block_.declare(parameters, [this] { return sampler_.outline(); });
    }

    std::vector<std::filesystem::path> other_input_files(InputCache& /*inputs*/) const override {
        return problem_.data.names_images() ? data_files(problem_.data.data, Split::test)
                                            : std::vector<std::filesystem::path>();
    }

    /// Building the chip shows whether it fits its area.
    void check(const RunContext& context) const override {
        const std::shared_ptr<const Problem> problem = load_problem(problem_, context.inputs);
        check_lengths(problem->posterior().parameters());
        const Sampler sampler = build_sampler(sampler_, problem->posterior(), problem->steps);
        run_chip(chip_for(sampler, context), problem->posterior(), *sampler.lane,
                 {.schedule = {.chains = 0}});
    }

    Outcome run(const RunContext& context) const override {
        const std::shared_ptr<const Problem> problem = load_problem(problem_, context.inputs);
        const Posterior& posterior = problem->posterior();
        check_lengths(posterior.parameters());
        const Sampler sampler = build_sampler(sampler_, posterior, problem->steps);
        const Chip chip = chip_for(sampler, context);
        const double share =
            static_cast<double>(draws_) / static_cast<double>(draws_ + 2 * comparison_draws());
        const Job job{schedule_for(draws_, posterior, context, 0, share),
                      context.stream.child("coins"), chip.device.has_imperfection(), context.trace};
        MainRun main{*problem, chip, *sampler.lane, job,
                     run_chip(chip, posterior, *sampler.lane, job)};
        main.draws = problem->natural_draws(std::move(main.run.sample.draws), chains_);
        main.summary = summarise(main.draws);
        if (comparison_draws() == 0) {
            return outcome_of(main, {});
        }
        const Job others{schedule_for(comparison_draws(), posterior, context, share, 1),
                         context.stream.child("comparison")};
        return outcome_of(main, compare_with_double(main, others, context.inputs));
    }

private:
    std::uint64_t comparison_draws() const {
        return comparison_draws_.value_or(std::min<std::uint64_t>(draws_, 25000));
    }

    void check_lengths(std::size_t parameters) const {
        const std::uint64_t longest = std::max(draws_, comparison_draws());
        if (chains_ * longest * parameters > most_stored_values) {
            throw InputError(
                "workload.{} is {}, but with {} chains and {} parameters at most {} fit in memory. "
                "Lower it, and use repeats.",
                longest == draws_ ? "draws" : "comparison_draws", longest, chains_, parameters,
                most_stored_values / (chains_ * parameters));
        }
        if (comparison_draws() > 0 && comparison_draws() < 4) {
            throw InputError("workload.comparison_draws is {}, but it must be 0, or at least 4.",
                             comparison_draws());
        }
    }

    Chip chip_for(const Sampler& sampler, const RunContext& context) const {
        return {sampler.design, conditioned(context.device, context.hardware.clock_hz),
                context.hardware, block_};
    }

    /// Its progress runs from `first` to `last`.
    Schedule schedule_for(std::uint64_t draws, const Posterior& posterior,
                          const RunContext& context, double first, double last) const {
        return {chains_, warmup_.value_or(100 + 20 * posterior.parameters()), draws,
                context.block.value_or(Schedule().block), [&context, first, last](double done) {
                    context.progress(first + (last - first) * done);
                }};
    }

    ProblemKeys problem_;
    SamplerKeys sampler_;
    BlockHardware block_;
    std::size_t chains_ = 4;
    std::uint64_t draws_ = 10000;
    std::optional<std::uint64_t> warmup_;
    std::optional<std::uint64_t> comparison_draws_;
};

const Registration<McmcWorkload> mcmc_workload(
    "mcmc", "Samples a regression's posterior on an exact mixed-precision accelerator");

}  // namespace
}  // namespace coinsim::mcmc
