#include <thread>

#include <coinsim/core/error.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/sim/run/point_runner.hpp>
#include <coinsim/sim/store/record.hpp>

namespace coinsim {
namespace {

/// Passes progress on from the thread that made it, and tells a cancellation from a failure.
class ProgressRelay {
public:
    explicit ProgressRelay(const std::function<void(double)>& progress) : progress_(&progress) {}

    void report(double share) {
        if (std::this_thread::get_id() != thread_) {
            return;
        }
        try {
            (*progress_)(share);
        } catch (...) {
            cancellation_ = std::current_exception();
            throw;
        }
    }

    void rethrow_cancellation() const {
        if (cancellation_) {
            std::rethrow_exception(cancellation_);
        }
    }

private:
    const std::function<void(double)>* progress_;
    std::thread::id thread_ = std::this_thread::get_id();
    std::exception_ptr cancellation_;
};

std::optional<Failure> failure_of(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const InputError& error) {
        return Failure{error.what(), true};
    } catch (const std::bad_alloc&) {
        return Failure{"out of memory"};
    } catch (const std::exception& error) {
        return Failure{error.what()};
    } catch (...) {
        return Failure{"an exception that is no std::exception"};
    }
}

}  // namespace

bool PointRunner::run(const Job& job, std::size_t threads,
                      const std::function<void(double)>& progress,
                      const std::optional<std::filesystem::path>& trace) {
    if (!trace && store_.has(job.name())) {
        return true;  // Another run in this folder got there first.
    }
    std::optional<Design> design;
    std::string identity;
    failure_of([&] {
        design = study_->design(job.point->values);
        identity = identities_.of(*study_, *design, inputs_);
    });
    if (identity != job.point->identity) {
        return false;
    }
    ProgressRelay relay(progress);
    RunContext context = design->experiment.context(inputs_, job.repeat);
    context.trace = trace;
    context.progress = [&](double share) { relay.report(share); };
    Outcome outcome;
    const std::optional<Failure> failure = failure_of([&] {
        with_threads(threads, [&] {
            if (trace) {
                design->experiment.workload->check(context);
            }
            outcome = design->experiment.workload->run(context);
        });
    });
    relay.rethrow_cancellation();
    if (failure) {
        store_.add(job.name(), *failure);
    } else {
        Json record = point_record(*design, outcome);
        store_.add(job.name(), std::move(record), point_files(std::move(outcome)));
    }
    return true;
}

}  // namespace coinsim
