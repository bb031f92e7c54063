#include <utility>
#include <vector>

#include <coinsim/models/crossbar/arithmetic/activation_kernel.hpp>
#include <coinsim/models/crossbar/neuron_unit.hpp>

namespace coinsim {

NeuronUnit::NeuronUnit(const sc_core::sc_module_name& name, const Clock& clock,
                       const SampledLayer& layer)
    : PipelineStage(name, clock, {2, layer.uses}), layer_(layer) {}

void NeuronUnit::process(Block& block) {
    const ColumnSums& sums = block.sums;
    const std::size_t columns = layer_.columns;
    const float unit = block.codes.step / static_cast<float>(layer_.coins_per_synapse);
    std::vector<float> gain(sums.stride);
    std::vector<float> bias(sums.stride);
    for (std::size_t column = 0; column < columns; ++column) {
        gain[column] = layer_.column_scale.empty() ? unit : unit * layer_.column_scale[column];
        bias[column] = layer_.bias[column];
    }
    const Neurons neurons{gain.data(), bias.data(), columns, sums.stride, layer_.relu};
    // Sums with no padding become the output where they lie, which halves the memory traffic.
    float* output = sums.values;
    if (columns == sums.stride) {
        std::swap(output_, block.sums.storage);
    } else {
        output = output_.reserve(sums.vectors * columns);
    }
    parallel_by_size(sums.vectors, sums.stride, [&](std::size_t begin, std::size_t end) {
        activate(neurons, sums.vector(0, begin), end - begin, output + begin * columns);
    });
    block.tensors[layer_.output] = {output, layer_.uses * columns, true};
}

void NeuronUnit::account(Ledger& ledger) const {
    const auto columns = static_cast<double>(layer_.columns);
    const auto scaled = static_cast<double>(layer_.column_scale.size());
    const double vectors = items() * static_cast<double>(layer_.uses);
    ledger.charge("scaling", "columns", "int32_multiply_j", vectors * scaled);
    ledger.charge("neurons", "bias", "int32_add_j", vectors * columns);
    ledger.charge("neurons", "activation", "compare_j", layer_.relu ? vectors * columns : 0);
    ledger.charge("buffers", "activations", "register_bit_j", 8 * vectors * columns);
    ledger.occupy("scaling", "columns", "full_adder_area_m2", 32 * 32 * scaled);
    ledger.occupy("neurons", "adders", "full_adder_area_m2", 32 * columns);
}

}  // namespace coinsim
