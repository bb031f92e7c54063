// Builds the SystemC design for a network, and runs a schedule on it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/device.hpp>
#include <coinsim/models/crossbar/design.hpp>
#include <coinsim/models/crossbar/plan.hpp>
#include <coinsim/models/crossbar/range_finder.hpp>
#include <coinsim/models/crossbar/tally.hpp>
#include <coinsim/models/hardware.hpp>
#include <coinsim/models/ledger.hpp>

namespace coinsim {

struct AcceleratorJob {
    const NetworkPlan& plan;
    const CrossbarDesign& design;
    const Device& device;
    const Hardware& hardware;
    RandomStream stream;
    Schedule schedule;
    VoteRules rules;
    /// With none, the modules count events and cycles but compute nothing.
    InputReader read;
    /// A run that only counts cannot decide when to stop an input, and follows this one.
    const Tally* stops_from = nullptr;
    std::optional<std::uint64_t> block;
    /// A slot lasts at least this long. Calibration uses it to keep the pace of the real run.
    std::uint64_t shortest_slot = 1;
    std::optional<std::filesystem::path> trace;
    std::function<void(double)> progress = [](double) {};
};

struct LayerRun {
    double cells = 0;
    double saturated_cells = 0;
    double flips = 0;
    Clipping inputs;
    Clipping conversions;
    LayerRanges ranges;
};

struct AcceleratorRun {
    Tally tally;
    Ledger ledger;
    std::uint64_t cycles = 0;
    std::uint64_t busy_cycles = 0;
    std::uint64_t slot_cycles = 0;
    std::optional<std::uint64_t> flip_interval_cycles;  ///< The shortest of any layer.
    std::vector<LayerRun> layers;
};

AcceleratorRun run_accelerator(const AcceleratorJob& job);

/// The length that a slot would have, found without running anything.
std::uint64_t slot_cycles_of(const AcceleratorJob& job);

}  // namespace coinsim
