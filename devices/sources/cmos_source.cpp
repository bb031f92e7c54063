#include <coinsim/core/integers.hpp>
#include <coinsim/devices/sources/cmos_source.hpp>

namespace coinsim {

void CmosSource::declare(Parameters& parameters) {
    parameters
        .add("cells_per_generator", generator.cells_per_generator,
             "Neighbours in a row that compare their probabilities with the same word")
        .at_least(1)
        .at_most(1e9);
}

/// The constants are for 32 bits, and scale with the width.
std::vector<Cost> CmosSource::events(const Operation& operation) const {
    const double clocks = circuit.clocks * generators_per_cell(operation.shape);
    return {{"generate", "lfsr_step_j", clocks * circuit.flip_flops / 32},
            {"mix", "xor_gate_j", clocks * circuit.xor_gates},
            {"compare", "compare_j", comparator_bits / 32.0}};
}

std::vector<Cost> CmosSource::parts(const Operation& operation) const {
    const double generators = generators_per_cell(operation.shape);
    return {{"registers", "flip_flop_area_m2", generators * circuit.flip_flops},
            {"gates", "xor_gate_area_m2", generators * circuit.xor_gates},
            {"comparators", "full_adder_area_m2", static_cast<double>(comparator_bits)}};
}

double CmosSource::generators_per_cell(const ArrayShape& shape) const {
    return static_cast<double>(ceil_div(shape.columns, generator.cells_per_generator)) /
           static_cast<double>(shape.columns);
}

}  // namespace coinsim
