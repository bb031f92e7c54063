// First-order size of the block's arithmetic. It sets both area and energy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <coinsim/models/ledger.hpp>
#include <coinsim/models/mcmc/design.hpp>

namespace coinsim::mcmc {

struct Circuit {
    std::string name;
    double full_adders = 0;
    double tables = 0;  ///< Function tables with their interpolators.

    double area_m2(const Technology& technology) const;
    /// Enters `copies` of the circuit, used `uses` times in all.
    void account(Ledger& ledger, std::string_view component, double copies, double uses) const;
};

/// Takes in one point a cycle.
struct LaneCircuit {
    Circuit circuit;
    std::uint64_t depth_cycles = 0;
    std::uint64_t point_bits = 0;  ///< What it reads for one point.
};

struct ProblemSize {
    std::size_t points = 0;
    std::size_t parameters = 0;
};

LaneCircuit pass_lane(const LaneFormat& format, ProblemSize size, const Latencies& latencies);
/// A double lane with e^x − 1 and a logarithm, beside one lane of `format`.
LaneCircuit correction_lane(const LaneFormat& format, ProblemSize size, const Latencies& latencies);
Circuit screening_circuit(ProblemSize size);
Circuit double_multiply_add();

}  // namespace coinsim::mcmc
