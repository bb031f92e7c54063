// One point of a study: a workload, with the device and hardware that it runs on.
#pragma once

#include <cstdint>
#include <optional>

#include <coinsim/workloads/workload.hpp>

namespace coinsim {

struct Experiment {
    Chosen<Workload> workload;
    Device device;
    Hardware hardware;
    std::optional<std::uint64_t> block;
    std::uint64_t seed = 1;

    void declare(Parameters& parameters);

    /// Each repeat is a new chip and new flips.
    RunContext context(InputCache& inputs, std::uint64_t repeat = 0) const;
};

}  // namespace coinsim
