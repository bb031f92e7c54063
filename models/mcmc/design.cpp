#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/models/mcmc/design.hpp>

namespace coinsim::mcmc {
namespace {

void declare_latencies(Parameters& parameters, Latencies& latencies,
                       const std::function<Design()>& design) {
    const auto add = [&](const char* name, std::uint64_t& cycles, const char* meaning) -> auto& {
        return parameters.add(name, cycles, meaning).at_least(1).at_most(1e6);
    };
    const auto uses = [design](Arithmetic arithmetic) {
        return [design, arithmetic] { return design().lane.arithmetic == arithmetic; };
    };
    add("accept_cycles", latencies.accept_cycles, "One plain proposal and its accept test");
    add("correction_cycles", latencies.correction_cycles,
        "A correction lane's depth beyond that of a double lane")
        .only_if([design] { return design().corrected(); }, "workload.sampler is firefly");
    add("screening_cycles", latencies.screening_cycles,
        "One screening step, beyond one cycle for each parameter")
        .only_if([design] { return design().screening_steps > 0; }, "proposals are screened");
    add("double_stage_cycles", latencies.double_stage_cycles, "One operator of a double lane");
    add("float_stage_cycles", latencies.float_stage_cycles, "One operator of a float lane")
        .only_if(uses(Arithmetic::floating_point), "the sampler has float lanes");
    add("fixed_stage_cycles", latencies.fixed_stage_cycles, "One operator of a fixed-point lane")
        .only_if(uses(Arithmetic::fixed_point), "the sampler has fixed lanes");
}

}  // namespace

void BlockHardware::declare(Parameters& parameters, const std::function<Design()>& design) {
    parameters.add("coins", coins, "How many devices feed the block, read in turn")
        .at_least(1)
        .at_most(1 << 20);
    parameters
        .add("fifo_bits", fifo_bits, "Depth of the coin FIFO; null is 16384, or two flips if more")
        .at_least(2)
        .at_most(1 << 24);
    parameters
        .add("double_lanes", double_lanes,
             "Lanes of the double sampler; the other samplers get the same area for their logic "
             "and coins")
        .at_least(1)
        .at_most(256);
    parameters.add("interleave", interleave, "Whether chains share the pipeline, or take turns");
    parameters.add("limit_bandwidth", limit_bandwidth,
                   "Whether data arrives no faster than the double sampler's lanes read it");
    parameters.group(
        "latency",
        [this, design](Parameters& members) { declare_latencies(members, latencies, design); },
        "Assumed latencies of the MCMC block");
    parameters.then([this] {
        if (fifo_bits && *fifo_bits < 2 * coins) {
            throw InputError(
                "hardware.fifo_bits is {}, but it must hold two flips of hardware.coins. Use at "
                "least {}.",
                *fifo_bits, 2 * coins);
        }
    });
}

std::size_t BlockHardware::flips_per_burst() const {
    return std::max<std::size_t>(1, fifo_bits.value_or(16384) / (2 * coins));
}

}  // namespace coinsim::mcmc
