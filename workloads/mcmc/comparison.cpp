#include <algorithm>

#include <fmt/core.h>

#include <coinsim/core/integers.hpp>
#include <coinsim/workloads/mcmc/comparison.hpp>

namespace coinsim::mcmc {
namespace {

struct Arrangement {
    bool interleave = false;
    bool limit_bandwidth = false;
};

/// What one iteration costs once the chains have started, and the chip that it takes.
struct Pace {
    double cycles = 0;
    std::vector<LedgerLine> energy;
    double area_m2 = 0;
};

std::vector<LedgerLine> scaled(std::vector<LedgerLine> lines, double factor) {
    for (LedgerLine& line : lines) {
        line.count *= factor;
    }
    return lines;
}

Pace pace_of(const ChipRun& run, const Schedule& schedule) {
    const auto iterations = static_cast<double>(schedule.chains * schedule.iterations_per_chain());
    return {run.sample.cycles_per_iteration(), scaled(run.ledger.energy_lines(), 1 / iterations),
            total_of(run.ledger.area_lines())};
}

/// An effective sample size takes a long run, and the pace of a design only a short one, so each
/// design is sampled once and timed in each arrangement.
class Comparer {
public:
    Comparer(const MainRun& main, const Job& job, InputCache& inputs)
        : main_(main), job_(job), inputs_(inputs), double_lane_(make_double_lane(posterior())) {}

    std::shared_ptr<const Reference> sample_on_ideal_coins(int screening_steps) {
        const Schedule& schedule = job_.schedule;
        const std::string key =
            fmt::format("{} {} {} {} {} {}", main_.problem.cache_key, screening_steps,
                        schedule.chains, schedule.warmup, schedule.draws, job_.stream.key()[0]);
        return inputs_.get<Reference>(key, [&] {
            return sample({double_design(main_.problem.steps, screening_steps)}, "ideal coins");
        });
    }

    /// The main run's effective samples per draw over those of the double sampler. Both are of
    /// the main run's slowest parameter: the least of the baseline's own noisy estimates would be
    /// too low, and flatter the ratio.
    std::optional<double> mixing_gain(int screening_steps) {
        const std::optional<std::size_t> slowest = slowest_parameter(main_.summary);
        if (!slowest || is_main(screening_steps)) {
            return slowest ? std::optional(1.0) : std::nullopt;
        }
        const std::shared_ptr<const Reference> other =
            main_.chip.device.has_imperfection()
                ? std::make_shared<Reference>(sample(double_chip(screening_steps), "device"))
                : sample_on_ideal_coins(screening_steps);
        const std::optional<Mixing>& mixing = other->summary[*slowest].mixing;
        if (!mixing) {
            return {};
        }
        return main_.summary[*slowest].mixing->ess / static_cast<double>(main_.draws.per_chain()) /
               (mixing->ess / static_cast<double>(other->draws.per_chain()));
    }

    Pace main_pace(Arrangement arrangement) const {
        const BlockHardware& block = main_.chip.block;
        return arrangement.interleave == block.interleave &&
                       arrangement.limit_bandwidth == block.limit_bandwidth
                   ? pace_of(main_.run, main_.job.schedule)
                   : time(main_.chip, main_.lane, arrangement);
    }

    Pace double_pace(int screening_steps, Arrangement arrangement) const {
        return is_main(screening_steps)
                   ? main_pace(arrangement)
                   : time(double_chip(screening_steps), *double_lane_, arrangement);
    }

private:
    const Posterior& posterior() const { return main_.problem.posterior(); }

    bool is_main(int screening_steps) const {
        const Design& design = main_.chip.design;
        return !design.low_precision() && !design.uniform_bits &&
               design.screening_steps == screening_steps;
    }

    Chip double_chip(int screening_steps) const {
        Chip chip = main_.chip;
        chip.design = double_design(main_.problem.steps, screening_steps);
        return chip;
    }

    /// Each takes half of the progress that is left.
    Reference sample(const Chip& chip, std::string_view coins) {
        const double left = std::exchange(progress_left_, progress_left_ / 2);
        Job job = job_;
        job.stream = job_.stream.child(coins).child(chip.design.screening_steps);
        job.schedule.progress = [&](double done) {
            job_.schedule.progress(1 - left + left * done / 2);
        };
        ChipRun run = run_chip(chip, posterior(), *double_lane_, job);
        Draws draws = main_.problem.natural_draws(std::move(run.sample.draws), job.schedule.chains);
        Summary summary = summarise(draws);
        return {std::move(draws), std::move(summary)};
    }

    /// If coins could run short, the run must be long enough for a full FIFO not to matter.
    Pace time(Chip chip, const Lane& lane, Arrangement arrangement) const {
        chip.block.interleave = arrangement.interleave;
        chip.block.limit_bandwidth = arrangement.limit_bandwidth;
        const std::size_t chains = arrangement.interleave ? job_.schedule.chains : 1;
        Job job{.schedule = {.chains = chains,
                             .warmup = std::min(ceil_div(256, chains) + 16, job_.schedule.draws)},
                .stream = job_.stream.child("timing")};
        const ChipRun run = run_chip(chip, posterior(), lane, job);
        const auto dealt = static_cast<double>(run.coins_dealt);
        const auto coins = static_cast<double>(chip.block.coins);
        const double supply_s = dealt / coins * run.flip_interval_s;
        const auto busy = static_cast<double>(run.sample.steady_cycles);
        const double wanted = 64 * coins * static_cast<double>(chip.block.flips_per_burst());
        if (2 * supply_s < busy / chip.hardware.clock_hz || dealt >= wanted) {
            return pace_of(run, job.schedule);
        }
        job.schedule.warmup *= static_cast<std::uint64_t>(wanted / dealt) + 1;
        job.schedule.warmup = std::min(job.schedule.warmup, 64 * job_.schedule.draws);
        return pace_of(run_chip(chip, posterior(), lane, job), job.schedule);
    }

    const MainRun& main_;
    const Job& job_;
    InputCache& inputs_;
    std::unique_ptr<Lane> double_lane_;
    double progress_left_ = 1;
};

}  // namespace

Comparison compare_with_double(const MainRun& main, const Job& job, InputCache& inputs) {
    Comparer comparer(main, job, inputs);
    Comparison comparison{comparer.sample_on_ideal_coins(default_screening_steps)};
    const std::optional<double> gain = comparer.mixing_gain(0);
    if (!gain) {
        return comparison;
    }
    const auto speedup = [&](Arrangement arrangement) {
        return *gain * comparer.double_pace(0, arrangement).cycles /
               comparer.main_pace(arrangement).cycles;
    };
    const Pace own = comparer.main_pace({});
    const Pace baseline = comparer.double_pace(0, {});
    Gains& gains = comparison.gains;
    gains = {*gain * baseline.cycles / own.cycles, speedup({true, false}), speedup({true, true})};
    if (baseline.area_m2 > 0) {
        gains.area = own.area_m2 / baseline.area_m2;
    }
    const int screening_steps = main.chip.design.screening_steps;
    if (const auto screened = screening_steps > 0 ? comparer.mixing_gain(screening_steps) : gain) {
        gains.same_screening =
            *screened * comparer.double_pace(screening_steps, {}).cycles / own.cycles;
    }
    const Schedule& schedule = main.job.schedule;
    const auto iterations = static_cast<double>(schedule.chains * schedule.iterations_per_chain());
    comparison.baseline_energy = scaled(baseline.energy, *gain * iterations);
    if (const double energy = total_of(main.run.ledger.energy_lines()); energy > 0) {
        gains.energy = total_of(comparison.baseline_energy) / energy;
    }
    return comparison;
}

}  // namespace coinsim::mcmc
