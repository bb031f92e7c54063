#include <algorithm>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>

namespace coinsim {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count == 1) {
        task(0);
        return;
    }
    // Isolation keeps a waiting thread from starting an outer task, so thread_local scratch is
    // safe.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(
            std::size_t{0}, count, [&](std::size_t index) { task(index); },
            tbb::simple_partitioner());
    });
}

void parallel_runs(std::size_t count, std::size_t run_length,
                   const std::function<void(std::size_t, std::size_t)>& task) {
    parallel_for(ceil_div(count, run_length), [&](std::size_t run) {
        task(run * run_length, std::min(count, (run + 1) * run_length));
    });
}

void parallel_by_size(std::size_t count, std::size_t size,
                      const std::function<void(std::size_t, std::size_t)>& task) {
    constexpr std::size_t values_per_task = 1 << 15;
    parallel_runs(count, ceil_div(values_per_task, size), task);
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
    const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
    tbb::task_arena(static_cast<int>(threads == 0 ? cores : std::min(threads, cores)))
        .execute(work);
}

std::size_t thread_count() {
    return tbb::this_task_arena::max_concurrency();
}

}  // namespace coinsim
