// Runs one point of a study from JSON text.
#pragma once

#include <cstdint>
#include <string_view>

#include <coinsim/workloads/experiment.hpp>

#include "support/settings.hpp"

namespace coinsim::test {

inline Outcome run_experiment(std::string_view json, std::uint64_t repeat = 0) {
    const auto experiment = configured<Experiment>(json);
    InputCache inputs;
    const RunContext context = experiment.context(inputs, repeat);
    experiment.workload->check(context);
    return experiment.workload->run(context);
}

}  // namespace coinsim::test
