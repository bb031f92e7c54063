// The third extension point: a job that loads its inputs, runs on the modules and scores itself.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/device.hpp>
#include <coinsim/models/hardware.hpp>
#include <coinsim/workloads/input_cache.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

struct RunContext {
    const Device& device;
    const Hardware& hardware;
    InputCache& inputs;
    RandomStream stream;  ///< Of this seed and repeat. The points of a sweep share it.
    /// The most work items in one transaction; empty leaves it to the workload.
    std::optional<std::uint64_t> block;
    std::optional<std::filesystem::path> trace;
    /// Call it often, with the share done. It throws to cancel the run.
    std::function<void(double)> progress = [](double) {};
};

class Workload : public Model {
public:
    static constexpr std::string_view kind = "workload";

    /// The workload's own keys in the `hardware` section.
    virtual void declare_hardware(Parameters& /*parameters*/) {}

    /// Whether the `device` section has any effect.
    virtual bool uses_coins() const { return true; }

    /// The files that a run reads but no path key names, such as those behind a data set's name.
    virtual std::vector<std::filesystem::path> other_input_files(InputCache& /*inputs*/) const {
        return {};
    }

    /// Throws InputError if `run` would refuse its input. A sweep checks every point first.
    virtual void check(const RunContext& /*context*/) const {}

    virtual Outcome run(const RunContext& context) const = 0;
};

}  // namespace coinsim
