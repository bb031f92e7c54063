// Spreads a loop over the worker threads.
#pragma once

#include <cstddef>
#include <functional>

namespace coinsim {

/// Calls `task(i)` for each i below `count`, in any order. An exception reaches the caller.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// Calls `task(begin, end)` for consecutive runs of `run_length` indices below `count`. The runs
/// do not depend on the number of threads.
void parallel_runs(std::size_t count, std::size_t run_length,
                   const std::function<void(std::size_t, std::size_t)>& task);

/// The same over `count` things of `size` values each, in runs long enough to pay for a thread.
void parallel_by_size(std::size_t count, std::size_t size,
                      const std::function<void(std::size_t, std::size_t)>& task);

/// Calls `work` with at most `threads` threads for its loops; 0 means every core.
void with_threads(std::size_t threads, const std::function<void()>& work);

/// How many threads a loop started here may use.
std::size_t thread_count();

}  // namespace coinsim
