#include <charconv>
#include <functional>

#include <coinsim/core/error.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/sim/run/plan.hpp>
#include <coinsim/sim/run/run.hpp>
#include <coinsim/sim/run/scheduler.hpp>
#include <coinsim/sim/store/claim.hpp>
#include <coinsim/sim/store/results.hpp>

namespace coinsim {
namespace {

class StudyRun {
public:
    StudyRun(const Study& study, const RunOptions& options)
        : options_(&options),
          runner_(study, Store(result_folder(study, options))),
          holds_(std::bind_front(&Shard::holds, options.shard.value_or(Shard()))) {}

    Json run() {
        plan();
        store().prepare();
        with_folder_lock(store(), [&] { claim(); });
        trace_first_row();
        run_jobs(runner_, unfinished_jobs(), *options_);

        Json results;
        if (options_->shard) {
            results = collect_results(store(), manifest_, {holds_, options_->kept_rows});
        } else {
            with_folder_lock(store(), [&] {
                claim();
                results = publish_results(store(), manifest_, options_->kept_rows);
            });
        }
        refuse_unused_constants(runner_, results["unused_constants"]);
        results["notes"] = notes_;
        return results;
    }

private:
    const Store& store() const { return runner_.store(); }

    void plan() {
        const Study& study = runner_.study();
        const Catalogue catalogue;
        const Sweep sweep(study, catalogue);
        points_ = plan_sweep(runner_, sweep, *options_);
        manifest_.head = results_head(runner_, catalogue, sweep.keys());
        manifest_.repeats = study.keys().repeats;
        manifest_.points.reserve(points_.size());
        for (PlannedPoint& point : points_) {
            manifest_.points.push_back({point.identity, std::move(point.swept)});
        }
        if (points_.size() < sweep.size()) {
            notes_.push_back(
                fmt::format("Of the sweep's {} points, {} differ in a key that they use.",
                            sweep.size(), points_.size()));
        }
        if (!study.section("require").empty() || !study.section("relax").empty() ||
            !study.keys().minimise.empty()) {
            notes_.emplace_back(
                "require, relax and minimise take effect in coinsim spec, not here.");
        }
    }

    void claim() {
        if (const auto earlier = claim_folder(store(), manifest_)) {
            notes_.push_back("The folder's previous results are now in " + earlier->string() + ".");
        }
    }

    void trace_first_row() {
        if (!options_->trace) {
            return;
        }
        const Job job{&points_.front(), 0};
        const auto progress = [&](double share) { options_->progress({"Tracing", share, 1}); };
        store().forget_failure(job.name());
        runner_.run(job, options_->threads, progress, options_->trace);
        if (const std::optional<Failure> failure = store().failure(job.name())) {
            throw InputError("--trace: {}", failure->error);
        }
        if (manifest_.rows() > 1) {
            notes_.emplace_back("The trace shows the first point's first repeat.");
        }
    }

    std::vector<Job> unfinished_jobs() {
        std::vector<Job> jobs;
        with_threads(options_->threads, [&] {
            for (const std::size_t row : manifest_.missing_rows(store(), holds_)) {
                jobs.push_back({&points_[row / manifest_.repeats], row % manifest_.repeats});
            }
        });
        std::size_t held = 0;  // A traced first row has just run, and so is not reused.
        for (std::size_t row = options_->trace ? 1 : 0; row < manifest_.rows(); ++row) {
            held += holds_(row) ? 1 : 0;
        }
        if (held > jobs.size()) {
            notes_.push_back(fmt::format("Reused {} finished runs, and ran {}.", held - jobs.size(),
                                         jobs.size()));
        }
        return jobs;
    }

    const RunOptions* options_;
    PointRunner runner_;
    RowFilter holds_;  ///< The rows of this shard.
    std::vector<PlannedPoint> points_;
    Manifest manifest_;
    std::vector<std::string> notes_;
};

}  // namespace

Shard Shard::parse(const std::string& text) {
    Shard shard{0, 0};
    const char* end = text.data() + text.size();
    const char* slash = std::from_chars(text.data(), end, shard.number).ptr;
    if (*slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end ||
        shard.number < 1 || shard.number > shard.count) {
        throw InputError("--shard is \"{}\", but it must be K/N with K from 1 to N, such as 1/4.",
                         text);
    }
    return shard;
}

std::filesystem::path result_folder(const Study& study, const RunOptions& options) {
    const std::filesystem::path file = study.origin().name;
    return options.out.empty() ? "results" / file.stem() : options.out;
}

Json run_study(const Study& study, const RunOptions& options) {
    return StudyRun(study, options).run();
}

}  // namespace coinsim
