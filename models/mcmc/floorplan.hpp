// Splits the area of the double sampler's lanes among the units of another design.
#pragma once

#include <cstdint>
#include <optional>

#include <coinsim/models/mcmc/circuit.hpp>
#include <coinsim/models/mcmc/design.hpp>

namespace coinsim::mcmc {

struct Floorplan {
    ProblemSize size;
    LaneCircuit pass_lane;
    std::uint64_t pass_lanes = 1;
    LaneCircuit correction_lane;
    std::uint64_t correction_lanes = 0;
    std::uint64_t screening_units = 0;
    std::uint64_t screening_issue_cycles = 0;  ///< For which one proposal holds one unit.
    std::uint64_t screening_latency_cycles = 0;
    std::uint64_t accept_cycles = 0;
    std::optional<std::uint64_t> bits_per_cycle;  ///< Of the data memory.
};

struct FloorplanRequest {
    const Design& design;
    const BlockHardware& hardware;
    const Technology& technology;
    ProblemSize size;
    std::size_t chains = 1;
    double coin_supply_area_m2 = 0;
};

/// A low-precision design pays for its lanes, screening and coin supply out of the area of
/// `double_lanes` lanes, and gets the fastest split. The double sampler has its screening and
/// coins on top of that area. Throws InputError if nothing fits.
Floorplan plan_floor(const FloorplanRequest& request);

}  // namespace coinsim::mcmc
