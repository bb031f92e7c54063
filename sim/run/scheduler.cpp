#include <atomic>
#include <cmath>
#include <ctime>
#include <thread>

#include <sys/resource.h>
#include <unistd.h>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/sim/run/job_queue.hpp>
#include <coinsim/sim/run/scheduler.hpp>
#include <coinsim/sim/run/worker.hpp>

namespace coinsim {
namespace {

/// How many processes as large as this one fit in half of the memory.
std::size_t processes_that_fit() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const long kilobytes = sysconf(_SC_PHYS_PAGES) * (sysconf(_SC_PAGESIZE) / 1024);
    return std::max(1L, kilobytes / 2 / std::max(1L, usage.ru_maxrss));
}

/// How many cores this process keeps busy over the next tenth of a second. Empty if stopped.
std::optional<double> measure_busy_cores(const std::stop_token& stop) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t ticks = std::clock();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(100),
                                           [] { return false; });
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const double cpu_s = static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC;
    return stop.stop_requested() ? std::nullopt : std::optional(cpu_s / elapsed.count());
}

class Scheduler {
public:
    Scheduler(PointRunner& runner, const std::vector<Job>& jobs, const RunOptions& options)
        : runner_(&runner), jobs_(&jobs), options_(&options), queue_(jobs.size()) {
        with_threads(options.threads, [&] { cores_ = thread_count(); });
    }

    void run() {
        const bool has_workers = options_->worker_program && jobs_->size() > 1;
        const bool isolates = has_workers && !runner_->study().keys().plugins.empty();
        std::jthread watcher;
        if (isolates) {
            lanes_ = std::min({cores_, jobs_->size(), processes_that_fit()});
            start_workers(lanes_);
        } else if (has_workers && cores_ > 1) {
            watcher = std::jthread([this](const std::stop_token& stop) { fill_idle_cores(stop); });
        }
        do {
            while (!isolates || live_workers_ == 0) {
                const std::optional<std::size_t> job = queue_.take();
                if (!job) {
                    break;
                }
                run_here(*job);
            }
            report();
        } while (!queue_.await_end());
    }

private:
    struct Stopped {};

    void report() const { options_->progress({"Running", queue_.done(), jobs_->size()}); }

    /// The last jobs get more threads, since the other lanes are about to fall idle.
    std::size_t threads_for_next() const {
        return ceil_div(cores_, std::min<std::size_t>(lanes_, queue_.waiting() + 1));
    }

    void run_here(std::size_t index) {
        const Job& job = (*jobs_)[index];
        const auto progress = [&](double share) {
            queue_.advance(index, share);
            report();
        };
        progress(0);
        if (!runner_->run(job, threads_for_next(), progress)) {
            runner_->store().add(
                job.name(), Failure{"an input file changed while the study ran. Run it again."});
        }
        queue_.release(index, true);
    }

    void fill_idle_cores(const std::stop_token& stop) {
        const auto cores = static_cast<double>(cores_);
        while (const std::optional<double> busy = measure_busy_cores(stop)) {
            if (*busy < 0.75 * cores && queue_.waiting() > 0) {
                const auto lanes =
                    static_cast<std::size_t>(std::ceil(cores / std::max(*busy, 1.0)));
                lanes_ = std::min({lanes, queue_.waiting() + 1, processes_that_fit()});
                start_workers(lanes_ - 1);
                return;
            }
        }
    }

    void start_workers(std::size_t count) {
        live_workers_ = count;
        for (std::size_t started = 0; started < count; ++started) {
            feeders_.emplace_back([this](const std::stop_token& stop) {
                while (feed_one_worker(stop)) {
                }
                --live_workers_;
            });
        }
    }

    /// True if the worker died, and another should take its place.
    bool feed_one_worker(const std::stop_token& stop) {
        std::optional<std::size_t> index;
        try {
            Worker worker(*options_->worker_program, *runner_);
            while (!stop.stop_requested() && (index = queue_.take())) {
                const Job& job = (*jobs_)[*index];
                const Worker::Reply reply = worker.run(job, threads_for_next(), [&](double share) {
                    queue_.advance(*index, share);
                    if (stop.stop_requested()) {
                        throw Stopped();
                    }
                });
                if (reply == Worker::Reply::died) {
                    runner_->store().add(job.name(), Failure{worker.cause_of_death()});
                }
                queue_.release(*std::exchange(index, {}), reply != Worker::Reply::declined);
                if (reply != Worker::Reply::stored) {
                    return reply == Worker::Reply::died;
                }
            }
        } catch (...) {
            if (index) {
                queue_.release(*index, false);
            }
        }
        return false;
    }

    PointRunner* runner_;
    const std::vector<Job>* jobs_;
    const RunOptions* options_;
    JobQueue queue_;
    std::size_t cores_ = 1;
    std::atomic<std::size_t> lanes_ = 1;  ///< Processes that take jobs.
    std::atomic<std::size_t> live_workers_ = 0;
    std::vector<std::jthread> feeders_;  ///< One for each worker. Last, so that they stop first.
};

}  // namespace

void run_jobs(PointRunner& runner, const std::vector<Job>& jobs, const RunOptions& options) {
    if (!jobs.empty()) {
        Scheduler(runner, jobs, options).run();
    }
}

}  // namespace coinsim
