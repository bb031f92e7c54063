#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/spelling.hpp>
#include <coinsim/sim/run/scheduler.hpp>
#include <coinsim/sim/spec/trials.hpp>
#include <coinsim/sim/store/pooling.hpp>

namespace coinsim::spec {
namespace {

/// Above any repeat that a search or a study uses.
constexpr std::uint64_t fresh_repeats = 1'000'000;

void require_figure(const Json& figures, const std::string& name, const std::string& place) {
    if (!figures.contains(name)) {
        std::vector<std::string> names;
        for (const auto& [known, value] : figures.items()) {
            names.push_back(known);
        }
        throw InputError("{}: the workload reports no figure \"{}\". {}", place, name,
                         suggest(name, names));
    }
}

/// A search cannot start from designs of which none gives the figure a value.
void require_defined(const std::list<Trial>& trials, const std::string& figure,
                     const std::string& study) {
    const auto is_empty = [&](const Json& figures) {
        return figures.value(figure, Json(0)).is_null();
    };
    const auto lacks_it = [&](const Trial& trial) {
        return !trial.repeats.empty() && std::ranges::all_of(trial.repeats, is_empty);
    };
    if (!trials.empty() && std::ranges::all_of(trials, lacks_it)) {
        throw InputError(
            "{}: \"{}\" is undefined in this study. Add the keys that it needs, or choose another "
            "figure.",
            study, figure);
    }
}

/// A figure that should have an interval, and has none, cannot be shown to meet a bound.
bool lacks_interval(const std::vector<Json>& repeats, const std::string& figure) {
    return std::ranges::any_of(repeats, [&](const Json& figures) {
        return figures.value(figure + "_low", Json(0)).is_null();
    });
}

Verdict verdict_on(const Requirement& requirement, const PooledEstimate& estimate) {
    if (requirement.margin(estimate.low, estimate.high) >= 0) {
        return Verdict::pass;
    }
    return requirement.margin(estimate.high, estimate.low) >= 0 ? Verdict::undecided
                                                                : Verdict::fail;
}

/// The interval that endless repeats would leave.
PooledEstimate without_scatter(const PooledEstimate& estimate) {
    const auto own = [&](double reach) {
        return std::sqrt(std::max(0.0, reach * reach - estimate.scatter * estimate.scatter));
    };
    return {estimate.value, estimate.value - own(estimate.value - estimate.low),
            estimate.value + own(estimate.high - estimate.value)};
}

}  // namespace

Trials::Trials(PointRunner& runner, const Question& question, Json fixed, RunOptions options,
               OverrideUse& overrides)
    : runner_(&runner),
      question_(&question),
      fixed_(std::move(fixed)),
      options_(std::move(options)),
      overrides_(&overrides) {}

std::vector<Score> Trials::score(const std::vector<Rungs>& designs) {
    return examine(designs, 0);
}

Score Trials::verify(const Rungs& design) {
    return examine({design}, ++verifications_ * fresh_repeats).front();
}

std::vector<Score> Trials::examine(const std::vector<Rungs>& designs, std::uint64_t first_repeat) {
    std::vector<Trial*> batch;
    for (const Rungs& design : designs) {
        const Json values = question_->values(design, fixed_);
        Trial& trial = trials_.emplace_back(Trial{{"", values, values}, first_repeat});
        try {
            with_threads(options_.threads, [&] { trial.point = runner_->planner().check(values); });
        } catch (const InputError& error) {
            trial.failure = Failure{error.what(), true};
        }
        batch.push_back(&trial);
    }
    std::vector<Trial*> open = batch;
    const std::uint64_t least = std::max<std::uint64_t>(3, runner_->study().keys().repeats);
    for (std::uint64_t count = least; count <= 4 * least && !open.empty(); count *= 2) {
        run_repeats(open, count, count == least ? static_cast<double>(batch.size()) : 0);
        std::erase_if(open, [&](Trial* trial) { return !judge(*trial); });
    }
    if (batch.size() == trials_.size()) {
        for (const std::string& figure : question_->figures()) {
            require_defined(trials_, figure, runner_->study().origin().name);
        }
    }
    std::vector<Score> scores(batch.size());
    std::ranges::transform(batch, scores.begin(), &Trial::score);
    return scores;
}

void Trials::run_repeats(const std::vector<Trial*>& trials, std::uint64_t count,
                         double new_designs) {
    std::vector<std::pair<Trial*, Job>> wanted;
    std::vector<Job> jobs;
    std::set<std::string> names;
    for (Trial* trial : trials) {
        for (std::uint64_t repeat = trial->repeats.size(); repeat < count && !trial->failure;
             ++repeat) {
            const Job job{&trial->point, trial->first_repeat + repeat};
            wanted.emplace_back(trial, job);
            if (names.insert(job.name()).second && !runner_->store().has(job.name())) {
                jobs.push_back(job);
            }
        }
    }
    RunOptions options = options_;
    options.progress = [&](const Progress& progress) {
        const double left = 1 - progress.done / static_cast<double>(progress.total);
        options_.progress({"Searching", static_cast<double>(trials_.size()) - left * new_designs});
    };
    run_jobs(*runner_, jobs, options);
    for (const auto& [trial, job] : wanted) {
        read_repeat(*trial, job);
    }
}

void Trials::read_repeat(Trial& trial, const Job& job) {
    const std::optional<Json> record = runner_->store().record(job.name());
    if (!record) {
        trial.failure =
            runner_->store().failure(job.name()).value_or(Failure{"its results are lost"});
        return;
    }
    const Json& figures = trial.repeats.emplace_back(record->at("row").at("figures"));
    const std::string& study = runner_->study().origin().name;
    for (const Requirement& requirement : question_->requirements) {
        require_figure(figures, requirement.figure, study + ": require");
    }
    if (!question_->minimise.empty()) {
        require_figure(figures, question_->minimise, study + ": minimise");
    }
    overrides_->add(*record);
}

bool Trials::judge(Trial& trial) const {
    if (trial.failure) {
        trial.score = {Verdict::fail, -HUGE_VAL};
        return false;
    }
    const auto cost = pooled_estimate(trial.repeats, question_->minimise);
    Score& score = trial.score = {Verdict::pass, HUGE_VAL, cost ? cost->value : HUGE_VAL};
    Verdict in_the_end = Verdict::pass;
    for (const Requirement& requirement : question_->requirements) {
        const auto estimate = pooled_estimate(trial.repeats, requirement.figure);
        if (!estimate || lacks_interval(trial.repeats, requirement.figure)) {
            score.verdict = std::max(score.verdict, Verdict::undecided);
            score.margin = -HUGE_VAL;
            in_the_end = std::max(in_the_end, Verdict::undecided);
            continue;
        }
        score.verdict = std::max(score.verdict, verdict_on(requirement, *estimate));
        score.margin = std::min(score.margin, requirement.margin(estimate->low, estimate->high));
        in_the_end = std::max(in_the_end, verdict_on(requirement, without_scatter(*estimate)));
    }
    return score.verdict == Verdict::undecided && in_the_end != Verdict::undecided;
}

}  // namespace coinsim::spec
