// What is fixed before the block samples: its algorithm, and the hardware that runs it.
#pragma once

#include <cstdint>
#include <optional>

#include <coinsim/core/parameters.hpp>
#include <coinsim/models/mcmc/chain/proposal.hpp>
#include <coinsim/models/mcmc/lanes/lane.hpp>

namespace coinsim::mcmc {

struct Design {
    LaneFormat lane;
    Lattice lattice;
    int screening_steps = 0;
    std::optional<int> uniform_bits;  ///< Truncates the accept tests.
    double nomination_rate = 0.5;
    double expected_bright_points = 0;  ///< Only decides how the area is split.

    bool low_precision() const { return lane.arithmetic != Arithmetic::double_precision; }
    /// Whether bright points correct the lanes: Firefly Monte Carlo.
    bool corrected() const { return low_precision() && lane.bound != ErrorBound::none; }
};

struct Latencies {
    std::uint64_t accept_cycles = 20;
    std::uint64_t correction_cycles = 40;
    std::uint64_t screening_cycles = 10;
    std::uint64_t double_stage_cycles = 8;
    std::uint64_t float_stage_cycles = 4;
    std::uint64_t fixed_stage_cycles = 2;
};

struct BlockHardware {
    std::size_t coins = 256;
    std::optional<std::size_t> fifo_bits;
    std::uint64_t double_lanes = 4;
    bool interleave = false;
    bool limit_bandwidth = false;
    Latencies latencies;

    /// Some latencies apply only to some designs; `design` is read once the study has been.
    void declare(Parameters& parameters, const std::function<Design()>& design);

    /// The FIFO holds two bursts.
    std::size_t flips_per_burst() const;
};

}  // namespace coinsim::mcmc
