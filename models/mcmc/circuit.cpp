#include <cmath>

#include <fmt/core.h>

#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/circuit.hpp>
#include <coinsim/models/mcmc/lanes/density_table.hpp>

namespace coinsim::mcmc {
namespace {

constexpr double accumulator_adders = 64;

/// A floating-point multiplier and adder, with p significant bits.
double multiply_add_adders(int mantissa_bits, int exponent_bits) {
    const double p = mantissa_bits + 1;
    return p * p + p * (std::log2(p) + 5) + 6 * exponent_bits;
}

/// Six operators, and the levels of the adder tree.
std::uint64_t stages(ProblemSize size) {
    return 6 + ceil_log2(size.parameters);
}

LaneCircuit double_lane_circuit(ProblemSize size, const Latencies& latencies, double operators) {
    const double adders =
        (static_cast<double>(size.parameters) + operators) * multiply_add_adders(52, 11);
    return {{"double-precision lane", adders + accumulator_adders},
            latencies.double_stage_cycles * stages(size),
            64 * size.parameters};
}

/// A point is its features and their norm.
LaneCircuit float_lane_circuit(int bits, ProblemSize size, const Latencies& latencies) {
    const double adders = static_cast<double>(size.parameters + 7) * multiply_add_adders(bits, 8);
    return {{fmt::format("float lane, {}-bit mantissa", bits), adders + accumulator_adders},
            latencies.float_stage_cycles * stages(size),
            (size.parameters + 1) * (bits + 9)};
}

/// A point is its features, their norm and its margin at the origin, with 8 integer bits.
LaneCircuit fixed_lane_circuit(int bits, ProblemSize size, const Latencies& latencies) {
    const TableGrids grids = TableGrids::for_points(size.points);
    const auto adders = static_cast<double>((size.parameters + 1) * (bits * bits + 2 * bits + 4));
    return {{fmt::format("fixed lane, {} bits", bits), adders,
             std::ldexp(1.0, grids.knot_bits - TableGrids().knot_bits)},
            latencies.fixed_stage_cycles * stages(size),
            (size.parameters + 1) * bits + ceil_log2(size.parameters) + grids.margin_bits + 8};
}

}  // namespace

double Circuit::area_m2(const Technology& technology) const {
    return full_adders * technology.price("full_adder_area_m2").value +
           (tables > 0 ? tables * technology.price("function_table_area_m2").value : 0);
}

void Circuit::account(Ledger& ledger, std::string_view component, double copies,
                      double uses) const {
    ledger.charge(component, name + ": full adders", "full_adder_j", uses * full_adders);
    ledger.charge(component, name + ": table", "function_table_j", uses * tables);
    ledger.occupy(component, name + ": full adders", "full_adder_area_m2", copies * full_adders);
    ledger.occupy(component, name + ": table", "function_table_area_m2", copies * tables);
}

LaneCircuit pass_lane(const LaneFormat& format, ProblemSize size, const Latencies& latencies) {
    switch (format.arithmetic) {
        case Arithmetic::fixed_point:
            return fixed_lane_circuit(format.bits, size, latencies);
        case Arithmetic::floating_point:
            return float_lane_circuit(format.bits, size, latencies);
        default:
            return double_lane_circuit(size, latencies, 6);
    }
}

LaneCircuit correction_lane(const LaneFormat& format, ProblemSize size,
                            const Latencies& latencies) {
    const LaneCircuit bound = pass_lane(format, size, latencies);
    LaneCircuit lane = double_lane_circuit(size, latencies, 12);
    lane.circuit.full_adders += bound.circuit.full_adders;
    lane.circuit.tables = bound.circuit.tables;
    lane.depth_cycles += latencies.correction_cycles;
    lane.point_bits += bound.point_bits;
    return lane;
}

Circuit screening_circuit(ProblemSize size) {
    return {"screening step", static_cast<double>(size.parameters + 1) * multiply_add_adders(16, 8),
            1};
}

Circuit double_multiply_add() {
    return {"double-precision multiply-add", multiply_add_adders(52, 11)};
}

}  // namespace coinsim::mcmc
