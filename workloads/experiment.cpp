#include <coinsim/workloads/experiment.hpp>

namespace coinsim {

void Experiment::declare(Parameters& parameters) {
    const auto declare_workload = [this](Parameters& members) {
        members.select("type", workload, "", "The job to run");
    };
    const auto declare_device = [this](Parameters& members) { device.declare(members); };
    const auto declare_hardware = [this](Parameters& members) {
        hardware.declare(members);
        workload->declare_hardware(members);
    };
    const auto declare_simulation = [this](Parameters& members) {
        members.add("block", block, "The most work items in one transaction; it changes only speed")
            .at_least(1)
            .at_most(1e9);
    };
    parameters.group("workload", declare_workload, "What to run").required();
    parameters.group("device", declare_device, "The coins, or the path of a device file")
        .or_file()
        .only_if([this] { return workload->uses_coins(); }, "the workload flips coins");
    parameters.group("hardware", declare_hardware, "The chip around the coins");
    parameters.group("simulation", declare_simulation, "How the simulator works");
    parameters.add("seed", seed, "Decides every random number");
}

RunContext Experiment::context(InputCache& inputs, std::uint64_t repeat) const {
    return {device, hardware, inputs, RandomStream(seed).child(repeat), block};
}

}  // namespace coinsim
