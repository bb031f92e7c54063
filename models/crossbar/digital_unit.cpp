#include <algorithm>

#include <coinsim/core/parallel.hpp>
#include <coinsim/models/crossbar/digital_unit.hpp>

namespace coinsim {
namespace {

/// An 8 × 8 array multiplier and its share of an adder tree.
constexpr double full_adders_per_lane = 64 + 16;

std::uint64_t operations_of(const DigitalCost& cost) {
    return std::max(cost.multiply_adds, cost.other_operations);
}

StageTiming digital_timing(const DigitalCost& cost, std::size_t lanes) {
    const std::uint64_t cycles = ceil_div(operations_of(cost), lanes);
    return {cycles, cycles};
}

}  // namespace

DigitalUnit::DigitalUnit(const sc_core::sc_module_name& name, const Clock& clock,
                         const DigitalStep& step, std::size_t lanes, Scratch<float>& output)
    : PipelineStage(name, clock, digital_timing(step.cost, lanes)),
      step_(step),
      lanes_(lanes),
      output_(output) {}

/// Float results may depend on how many items a call holds. The front end's loads have a fixed
/// size, but blocks do not, so the items of a sampled value go one by one.
void DigitalUnit::process(Block& block) {
    const bool per_sample = std::ranges::any_of(
        step_.inputs, [&](std::size_t input) { return block.tensors[input].per_sample; });
    const std::size_t width = step_.width;
    float* output = output_.reserve(block.items() * width);
    if (per_sample) {
        const std::size_t work = width + step_.cost.multiply_adds / 8;
        parallel_by_size(block.items(), work, [&](std::size_t begin, std::size_t end) {
            for (std::size_t item = begin; item < end; ++item) {
                apply(block, item, 1, output);
            }
        });
    } else {
        parallel_runs(
            block.items(), ceil_div(block.items(), runs_per_load),
            [&](std::size_t begin, std::size_t end) { apply(block, begin, end - begin, output); });
    }
    block.tensors[step_.output] = {output, width, per_sample};
}

void DigitalUnit::apply(const Block& block, std::size_t first_item, std::size_t items,
                        float* output) const {
    std::vector<std::span<const float>> inputs;
    inputs.reserve(step_.inputs.size());
    for (const std::size_t input : step_.inputs) {
        const std::span<const float> first = block.values_of(input, first_item);
        inputs.emplace_back(first.data(), items * first.size());
    }
    step_.apply(inputs, items, {output + first_item * step_.width, items * step_.width});
}

void DigitalUnit::account(Ledger& ledger) const {
    const DigitalCost& cost = step_.cost;
    const double multiply_adds = items() * static_cast<double>(cost.multiply_adds);
    const auto lanes = static_cast<double>(std::min<std::uint64_t>(lanes_, operations_of(cost)));
    const double output_bits = operations_of(cost) > 0 ? 8 * static_cast<double>(step_.width) : 0;
    ledger.charge("digital", "multiply", "int8_multiply_j", multiply_adds);
    ledger.charge("digital", "add", "int8_add_j", multiply_adds);
    ledger.charge("digital", "weight read", "register_bit_j", 8 * multiply_adds);
    ledger.charge("digital", "other operations", "int32_add_j",
                  items() * static_cast<double>(cost.other_operations));
    ledger.charge("buffers", "activations", "register_bit_j", items() * output_bits);
    ledger.occupy("digital", "lanes", "full_adder_area_m2", lanes * full_adders_per_lane);
    ledger.occupy("digital", "weights", "sram_bit_area_m2",
                  8 * static_cast<double>(cost.stored_weights));
}

}  // namespace coinsim
