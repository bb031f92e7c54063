// How long the block's chains run, and what they leave behind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace coinsim::mcmc {

struct Schedule {
    std::size_t chains = 1;
    std::uint64_t warmup = 0;  ///< Iterations of each chain between its first and its draws.
    std::uint64_t draws = 0;
    std::uint64_t block = 256;  ///< Iterations in one activation of the process.
    std::function<void(double)> progress = [](double) {};
    std::function<void()> finish = [] {};  ///< Called at the cycle of the last draw.

    std::uint64_t iterations_per_chain() const { return 1 + warmup + draws; }
};

struct Sample {
    std::vector<double> draws;        ///< z, as chains × draws × parameters.
    std::uint64_t accepted = 0;       ///< Over the draws.
    std::uint64_t bright_points = 0;  ///< Summed over the draws.
    std::uint64_t chain_cycles = 0;   ///< The latencies of all iterations.
    /// The timeline and its iterations, without each chain's first three, which fill the pipeline.
    std::uint64_t steady_cycles = 0;
    std::uint64_t steady_iterations = 0;

    double cycles_per_iteration() const {
        return static_cast<double>(steady_cycles) / static_cast<double>(steady_iterations);
    }
};

}  // namespace coinsim::mcmc
