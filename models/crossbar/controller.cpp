#include <algorithm>
#include <utility>

#include <coinsim/models/crossbar/controller.hpp>

namespace coinsim {

Controller::Controller(const sc_core::sc_module_name& name, const Clock& clock,
                       ControllerSetup setup)
    : Unit(name, clock), out("out"), done("done", [](auto&, auto&) {}), setup_(std::move(setup)) {
    block_.fresh_coins = setup_.schedule.fresh_coins();
    block_.count_only = setup_.count_only;
    block_.stop_sample = setup_.stop_sample;
    block_.tensors.resize(setup_.tensors);
    add_probe("input");
    add_probe("sample");
    start_process("step", [this] { return step(); });
}

std::optional<std::uint64_t> Controller::step() {
    const PipelineTiming& timing = setup_.timing;
    if (phase_ == Phase::finished) {
        return {};
    }
    if (std::exchange(phase_, Phase::issue) == Phase::lead_in) {
        return timing.lead_in;
    }
    extent_ = setup_.schedule.next_block(setup_.block_shape, extent_);
    if (!extent_) {
        // The last item entered one interval ago, and has the rest of the pipeline to go.
        phase_ = Phase::finished;
        return latency_ - std::min(latency_, timing.initiation_interval);
    }
    issue(*extent_);
    const std::uint64_t stalled_before = std::exchange(stalled_cycles_, setup_.stalled_cycles());
    return cycles_of(*extent_) + stalled_cycles_ - stalled_before;
}

void Controller::issue(const Extent& extent) {
    const Schedule& schedule = setup_.schedule;
    static_cast<Extent&>(block_) = extent;
    block_.first_slot = schedule.slot_of(extent.first_input, extent.first_sample);
    block_.opens_slots = extent.first_input % schedule.group == 0;
    items_passed_ += static_cast<double>(extent.items());
    if (block_.live_items() == 0) {
        return;
    }
    sc_core::sc_time delay;
    show("input", static_cast<std::int64_t>(extent.first_input), delay);
    show("sample", static_cast<std::int64_t>(extent.first_sample), delay);
    out.send(block_, delay);
    latency_ = clock().cycles(delay);
    busy_cycles_ += block_.live_items() * setup_.timing.initiation_interval;
    setup_.progress(items_passed_ / static_cast<double>(schedule.inputs * schedule.samples));
}

/// A slot lasts its full time even if its group is short, or its device is slow.
std::uint64_t Controller::cycles_of(const Extent& extent) const {
    const Schedule& schedule = setup_.schedule;
    const PipelineTiming& timing = setup_.timing;
    if (schedule.fresh_coins()) {
        return extent.items() * timing.slot;
    }
    const bool closes_slots =
        extent.end_input() % schedule.group == 0 || extent.end_input() == schedule.inputs;
    const std::uint64_t earlier = extent.first_input % schedule.group * timing.initiation_interval;
    return extent.samples *
           (closes_slots ? timing.slot - earlier : extent.inputs * timing.initiation_interval);
}

}  // namespace coinsim
