// A worker process. SystemC has global state, so points run side by side only in processes.
#pragma once

#include <string>

#include <sys/types.h>

#include <coinsim/sim/run/point_runner.hpp>

namespace coinsim {

/// The parent's end. It sends one line of JSON for each job, and gets single bytes back.
class Worker {
public:
    enum class Reply {
        stored,    ///< The point or its failure is in the store.
        declined,  ///< The worker cannot run this study, or cannot write.
        died,
    };

    /// Starts `program worker`. The process ends with the thread that starts it.
    Worker(const std::filesystem::path& program, const PointRunner& runner);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// Calls `waiting` about ten times a second with the share done. It may throw.
    Reply run(const Job& job, std::size_t threads, const std::function<void(double)>& waiting);

    /// After `died`: the signal or the exit status, in words.
    std::string cause_of_death();

private:
    Json setup_;  ///< Goes with the first job.
    int socket_ = -1;
    pid_t process_ = 0;
};

/// The worker's end: runs jobs until the parent closes the connection.
void serve_parent();

}  // namespace coinsim
