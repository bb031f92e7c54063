// A module of the network pipeline. It works on a block, adds its latency, and passes it on.
#pragma once

#include <cstddef>
#include <cstdint>

#include <coinsim/core/parallel.hpp>
#include <coinsim/models/crossbar/block.hpp>
#include <coinsim/models/sockets.hpp>
#include <coinsim/models/unit.hpp>

namespace coinsim {

struct StageTiming {
    std::uint64_t latency = 1;              ///< Cycles from an item's arrival to its result.
    std::uint64_t initiation_interval = 1;  ///< The fewest cycles between two items.
};

class PipelineStage : public Unit {
public:
    TargetSocket in;
    InitiatorSocket out;

    PipelineStage(const sc_core::sc_module_name& name, const Clock& clock, StageTiming timing);

    const StageTiming& timing() const { return timing_; }
    /// The simulator's memory for one item, which bounds the size of a block.
    virtual std::size_t bytes_per_item() const { return 0; }

protected:
    virtual void process(Block& block) = 0;
    /// Counts events as the response returns, when it is known which items were live.
    virtual void retire(const Block& /*block*/) {}

    /// The live items so far.
    double items() const { return static_cast<double>(items_); }
    /// When the present block's first item arrived.
    const sc_core::sc_time& arrival() const { return arrival_; }
    /// Shows a value of the present block's first item, when its result is ready.
    void show_result(const std::string& probe, std::int64_t value);

private:
    void transport(Block& block, sc_core::sc_time& delay);

    StageTiming timing_;
    std::uint64_t items_ = 0;
    sc_core::sc_time arrival_;
};

}  // namespace coinsim
