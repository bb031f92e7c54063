#include <algorithm>

#include <coinsim/models/crossbar/tiling.hpp>
#include <coinsim/workloads/network/calibration.hpp>

namespace coinsim {
namespace {

std::vector<SampledLayer*> sampled_layers(NetworkPlan& plan) {
    std::vector<SampledLayer*> layers;
    for (auto& step : plan.steps) {
        if (auto* layer = std::get_if<SampledLayer>(&step)) {
            layers.push_back(layer);
        }
    }
    return layers;
}

/// In multiply-adds. An ADC takes each input bit by itself, and its noise costs about 100 more.
double work_of(const Tiling& tiling) {
    const auto conversions =
        static_cast<double>(tiling.parts() * round_up(tiling.layer.columns, 16));
    const double vector = tiling.design.readout.analog()
                              ? tiling.cell_reads() / tiling.layer.weight_bits + 100 * conversions
                              : tiling.cells();
    return vector * static_cast<double>(tiling.layer.uses);
}

/// Up to 1,024 items, and fewer for a large network, whose every item gives many values. The
/// size does not depend on `samples` or `limit`, so neither changes the hardware.
Schedule pilot_schedule(const AcceleratorJob& job, std::size_t available) {
    constexpr double sampled_budget = 4e9;
    constexpr double digital_budget = 2e10;
    double sampled_work = 1;
    double digital_work = 1;
    for (const auto& step : job.plan.steps) {
        if (const auto* layer = std::get_if<SampledLayer>(&step)) {
            sampled_work += work_of({*layer, job.design});
        } else {
            digital_work += static_cast<double>(std::get<DigitalStep>(step).cost.multiply_adds);
        }
    }
    const double items = std::clamp(sampled_budget / sampled_work, 16.0, 1024.0);
    const auto inputs = std::min(available, static_cast<std::size_t>(std::clamp(
                                                digital_budget / digital_work, 4.0, items / 4)));
    return {inputs, ceil_div(static_cast<std::size_t>(items), inputs),
            job.design.inputs_per_flip == 1 ? 1 : inputs};
}

/// Whole bytes need no calibration, and lose nothing.
void take_bytes_exactly(SampledLayer& layer, const AcceleratorJob& job, const DataSet& data) {
    if (layer.input == 0 && layer.row_scale.empty() && job.design.input_bits >= 8) {
        layer.ranges.input_step = data.step();
    }
}

}  // namespace

void calibrate(NetworkPlan& plan, const AcceleratorJob& job, const NetworkInputs& inputs) {
    const std::vector<SampledLayer*> layers = sampled_layers(plan);
    const ReadoutDesign& readout = job.design.readout;
    for (SampledLayer* layer : layers) {
        take_bytes_exactly(*layer, job, inputs.data());
        if (readout.adc_range) {
            layer->ranges.adc_range = *readout.adc_range * layer->full_weight();
        }
    }
    // An ADC's range depends on the step of its inputs, so it takes a second pilot.
    const auto lacks_range = [&](const SampledLayer* layer) {
        return !layer->ranges.input_step || (readout.analog() && !layer->ranges.adc_range);
    };
    while (std::ranges::any_of(layers, lacks_range)) {
        const DataSet data = inputs.calibration();
        const AcceleratorRun run = run_accelerator({.plan = plan,
                                                    .design = job.design,
                                                    .device = job.device,
                                                    .hardware = job.hardware,
                                                    .stream = job.stream,
                                                    .schedule = pilot_schedule(job, data.size()),
                                                    .rules = VoteRules{job.rules.outputs},
                                                    .read = reader_of(data),
                                                    .shortest_slot = slot_cycles_of(job),
                                                    .progress = [&](double) { job.progress(0); }});
        for (std::size_t index = 0; index < layers.size(); ++index) {
            layers[index]->ranges = run.layers[index].ranges;
        }
    }
}

InputReader reader_of(const DataSet& data) {
    return [data](std::size_t first, std::size_t count, std::span<float> out) {
        data.read(first, count, out);
    };
}

}  // namespace coinsim
