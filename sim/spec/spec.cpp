#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/sim/run/plan.hpp>
#include <coinsim/sim/run/run.hpp>
#include <coinsim/sim/spec/answer.hpp>
#include <coinsim/sim/spec/break_even.hpp>
#include <coinsim/sim/spec/spec.hpp>
#include <coinsim/sim/store/claim.hpp>

namespace coinsim::spec {
namespace {

class Specification {
public:
    Specification(const Study& study, const RunOptions& options)
        : options_(&options),
          runner_(study, Store(result_folder(study, options))),
          question_(study, catalogue_),
          sweep_(study, catalogue_) {}

    Json find() {
        std::vector<Json> points;
        with_threads(options_->threads, [&] { points = distinct_points(); });
        runner_.store().prepare();
        for (const Json& fixed : points) {
            answer(fixed, points.size() - answers_.size());
        }
        add_break_even(answers_, question_.minimise, runner_.store());
        Json found = contents();
        const std::optional<std::filesystem::path> earlier = save(found);
        if (failures_.empty()) {
            refuse_unused_constants(runner_, overrides_.unread());
        }
        found["notes"] =
            earlier ? Json::array({"The previous spec.json is now in " + earlier->string() + "."})
                    : Json::array();
        return found;
    }

private:
    /// Checks the strict corner and each key's loose end, at every point of the sweep.
    std::vector<Json> distinct_points() {
        std::vector<Json> points;
        std::set<std::string> seen;
        const Rungs strict(question_.ladders.size(), 0);
        for (std::size_t index = 0; index < sweep_.size(); ++index) {
            options_->progress({"Checking", static_cast<double>(index), sweep_.size()});
            const Json fixed = sweep_.values(index);
            std::string identities =
                runner_.planner().check(question_.values(strict, fixed)).identity;
            for (std::size_t key = 0; key < strict.size(); ++key) {
                const Ladder& ladder = question_.ladders[key];
                if (fixed.contains(ladder.key)) {
                    throw InputError("{}: {} is both swept and relaxed. Keep one.",
                                     runner_.study().origin().name, ladder.key);
                }
                Rungs loose = strict;
                loose[key] = ladder.values.size() - 1;
                identities += runner_.planner().check(question_.values(loose, fixed)).identity;
            }
            if (seen.insert(identities).second) {
                points.push_back(fixed);
            }
        }
        runner_.planner().require_all_used();
        return points;
    }

    void answer(const Json& fixed, std::size_t points_left) {
        const bool minimises = !question_.minimise.empty();
        const std::size_t expected = expected_designs(question_.heights(), minimises);
        RunOptions options = *options_;
        options.progress = [&](const Progress& progress) {
            const std::size_t own = std::max(expected, static_cast<std::size_t>(progress.done) + 2);
            options_->progress({progress.stage, static_cast<double>(evaluations_) + progress.done,
                                evaluations_ + own + (points_left - 1) * expected});
        };
        Trials trials(runner_, question_, fixed, options, overrides_);
        const Findings findings = search(trials, question_.heights(), minimises);
        answers_.push_back(
            Answer{runner_, catalogue_, question_, fixed, trials, findings}.to_json());
        count(trials);
    }

    void count(const Trials& trials) {
        for (const Trial& trial : trials.all()) {
            ++evaluations_;
            runs_ += trial.repeats.size();
            if (trial.failure) {
                failures_.push_back(trial.failure->entry(
                    trial.point.values, trial.first_repeat + trial.repeats.size()));
            }
        }
    }

    Json contents() const {
        Json found = results_head(runner_, catalogue_, sweep_.keys());
        double grid = static_cast<double>(answers_.size());
        for (const Ladder& ladder : question_.ladders) {
            found["ladders"][ladder.key] = ladder.values;
            grid *= static_cast<double>(ladder.values.size());
        }
        found.update({{"evaluations", evaluations_},
                      {"runs", runs_},
                      {"grid_points", grid},
                      {"failures", failures_}});
        if (sweep_.keys().empty()) {
            for (const auto& [key, value] : answers_[0].items()) {
                if (key != "swept" && key != "trials" && key != "warnings") {
                    found[key] = value;
                }
            }
        }
        found["answers"] = answers_;
        return found;
    }

    /// Another answer in the folder is set aside, and its new place is returned.
    std::optional<std::filesystem::path> save(const Json& found) const {
        const Store& store = runner_.store();
        const std::filesystem::path file = store.folder() / "spec.json";
        const std::string text = json_text(found, 1) + '\n';
        std::optional<std::filesystem::path> earlier;
        with_folder_lock(store, [&] {
            if (std::filesystem::exists(file) && read_file(file) != text) {
                earlier = set_aside(store, {"spec.json"});
            }
            write_file(file, text);
        });
        return earlier;
    }

    const RunOptions* options_;
    PointRunner runner_;
    Catalogue catalogue_;
    Question question_;
    Sweep sweep_;
    Json answers_ = Json::array();
    Json failures_ = Json::array();
    std::size_t evaluations_ = 0;
    std::size_t runs_ = 0;
    OverrideUse overrides_;
};

}  // namespace
}  // namespace coinsim::spec

namespace coinsim {

Json find_specification(const Study& study, const RunOptions& options) {
    if (options.shard || options.trace) {
        throw InputError("a search for a specification can be neither sharded nor traced.");
    }
    return spec::Specification(study, options).find();
}

}  // namespace coinsim
