// Walks the schedule: it issues blocks to the pipeline, and lets their time pass.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include <coinsim/models/crossbar/block.hpp>
#include <coinsim/models/sockets.hpp>
#include <coinsim/models/unit.hpp>

namespace coinsim {

struct PipelineTiming {
    std::uint64_t lead_in = 0;              ///< Cycles before the first item can start.
    std::uint64_t initiation_interval = 1;  ///< Between two inputs of one slot.
    std::uint64_t slot = 1;                 ///< Between two flips.
};

struct ControllerSetup {
    Schedule schedule;
    PipelineTiming timing;
    Extent block_shape;
    std::size_t tensors = 1;
    bool count_only = false;
    std::span<const std::uint32_t> stop_sample;
    std::function<void(double)> progress;
    /// How long the coins have held up the pipeline so far.
    std::function<std::uint64_t()> stalled_cycles;
};

class Controller : public Unit {
public:
    InitiatorSocket out;
    TargetSocket done;

    Controller(const sc_core::sc_module_name& name, const Clock& clock, ControllerSetup setup);

    /// The cycles in which an item entered the pipeline.
    std::uint64_t busy_cycles() const { return busy_cycles_; }

    void account(Ledger& /*ledger*/) const override {}

private:
    enum class Phase { lead_in, issue, finished };

    std::optional<std::uint64_t> step();
    void issue(const Extent& extent);
    std::uint64_t cycles_of(const Extent& extent) const;

    ControllerSetup setup_;
    Phase phase_ = Phase::lead_in;
    std::optional<Extent> extent_;
    Block block_;
    std::uint64_t latency_ = 0;
    std::uint64_t busy_cycles_ = 0;
    std::uint64_t stalled_cycles_ = 0;
    double items_passed_ = 0;
};

}  // namespace coinsim
