// Hands jobs out to several threads, and adds up their progress.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <vector>

namespace coinsim {

class JobQueue {
public:
    explicit JobQueue(std::size_t count) : count_(count), waiting_(count) {
        std::iota(waiting_.rbegin(), waiting_.rend(), 0);
    }

    std::optional<std::size_t> take() {
        const std::scoped_lock lock(mutex_);
        if (waiting_.empty()) {
            return {};
        }
        const std::size_t job = waiting_.back();
        waiting_.pop_back();
        running_[job] = 0;
        return job;
    }

    void advance(std::size_t job, double share) {
        const std::scoped_lock lock(mutex_);
        running_[job] = std::clamp(share, 0.0, 1.0);
    }

    /// A job that is not finished waits for the next taker.
    void release(std::size_t job, bool finished) {
        const std::scoped_lock lock(mutex_);
        running_.erase(job);
        if (!finished) {
            waiting_.push_back(job);
        }
        changed_.notify_all();
    }

    /// Whether every job is finished. It first waits a little for that.
    bool await_end() {
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, std::chrono::milliseconds(50),
                                 [&] { return waiting_.empty() && running_.empty(); });
    }

    std::size_t waiting() const {
        const std::scoped_lock lock(mutex_);
        return waiting_.size();
    }

    double done() const {
        const std::scoped_lock lock(mutex_);
        auto done = static_cast<double>(count_ - waiting_.size() - running_.size());
        for (const auto& [job, share] : running_) {
            done += share;
        }
        return done;
    }

private:
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t count_;
    std::vector<std::size_t> waiting_;  ///< The next is last.
    std::map<std::size_t, double> running_;
};

}  // namespace coinsim
