#include <fmt/core.h>

#include <coinsim/core/configure.hpp>
#include <coinsim/workloads/network/network_costs.hpp>
#include <coinsim/workloads/network/network_mapping.hpp>

namespace coinsim {
namespace {

std::optional<double> share_of(double part, double whole) {
    return whole > 0 ? std::optional(part / whole) : std::nullopt;
}

LayerRun all_layers(const AcceleratorRun& run) {
    LayerRun total;
    for (const LayerRun& layer : run.layers) {
        total.cells += layer.cells;
        total.saturated_cells += layer.saturated_cells;
        total.flips += layer.flips;
        total.inputs += layer.inputs;
        total.conversions += layer.conversions;
    }
    return total;
}

/// A job whose modules count every sample, and compute nothing.
AcceleratorJob counted(const AcceleratorJob& job, const NetworkPlan& plan, const Device& device,
                       const Schedule& schedule) {
    return {.plan = plan,
            .design = job.design,
            .device = device,
            .hardware = job.hardware,
            .stream = job.stream,
            .schedule = schedule,
            .rules = VoteRules{job.rules.outputs, job.rules.combine}};
}

/// As precise as the device, or 8 bits where that has no limit.
Device cmos_twin(const Device& device) {
    Device twin;
    configure_from_text(twin, fmt::format(R"({{"type": "lfsr", "bias_bits": {}}})",
                                          device.precision().bits.value_or(8)));
    return twin;
}

void add_clipping(Outcome& outcome, const char* name, const Clipping& clipping, const char* what,
                  const char* fix) {
    constexpr double worth_a_warning = 0.01;
    const std::optional<double> share = share_of(clipping.clipped, clipping.values);
    outcome.figures.push_back(
        {name, share, "", fmt::format("Share of {} beyond their range", what)});
    if (share > worth_a_warning) {
        outcome.warnings.push_back(
            fmt::format("{:.1f}% of {} were clipped. {}", 100 * *share, what, fix));
    }
}

void add_savings(Outcome& outcome, const AcceleratorJob& job, const AcceleratorRun& run) {
    const AcceleratorRun full = run_accelerator(counted(job, job.plan, job.device, job.schedule));
    const auto busy = static_cast<double>(run.busy_cycles);
    const auto full_busy = static_cast<double>(full.busy_cycles);
    outcome.figures.insert(
        outcome.figures.end(),
        {{"mean_samples", static_cast<double>(job.schedule.samples) * busy / full_busy, "",
          "Samples that an input took before it stopped", true},
         {"flips_saved", all_layers(full).flips - all_layers(run).flips, "",
          "Flips saved by stopping early"},
         {"energy_saved_j",
          total_of(full.ledger.energy_lines()) - total_of(run.ledger.energy_lines()), "J",
          "Energy saved by stopping early"},
         {"busy_cycles_saved", full_busy - busy, "", "Busy cycles saved by stopping early"}});
}

}  // namespace

void add_network_costs(Outcome& outcome, const AcceleratorJob& job, const AcceleratorRun& run) {
    const LayerRun layers = all_layers(run);
    const auto inputs = static_cast<double>(job.schedule.inputs);
    std::optional<double> flip_interval_s;
    if (run.flip_interval_cycles) {
        flip_interval_s = static_cast<double>(*run.flip_interval_cycles) / job.hardware.clock_hz;
    }
    outcome.figures.insert(outcome.figures.end(),
                           {{"inputs", inputs, "", "Inputs scored"},
                            {"energy_per_input_j", total_of(run.ledger.energy_lines()) / inputs,
                             "J", "Energy for each input", true},
                            {"cycles_per_input", static_cast<double>(run.cycles) / inputs, "",
                             "Clock cycles for each input"}});
    add_totals(outcome,
               {run.cycles, job.hardware.clock_hz, layers.flips, layers.cells, flip_interval_s},
               run.ledger);
    outcome.figures.insert(outcome.figures.end(),
                           {{"busy_cycles", static_cast<double>(run.busy_cycles), "",
                             "Cycles in which an item entered the pipeline"},
                            {"saturated_share", share_of(layers.saturated_cells, layers.cells), "",
                             "Share of cells set to an end of the device's range"}});
    add_clipping(outcome, "clipped_share", layers.inputs, "crossbar inputs",
                 "Raise hardware.input_bits, or give calibration_data that is like the data.");
    if (job.design.readout.analog()) {
        add_clipping(outcome, "adc_clipped_share", layers.conversions, "ADC conversions",
                     "Raise hardware.readout.adc_range or adc_bits.");
    }
    if (job.rules.stop_confidence) {
        add_savings(outcome, job, run);
    }
}

void add_baselines(Outcome& outcome, const AcceleratorJob& job, const AcceleratorRun& run,
                   const Graph& graph) {
    const auto inputs = static_cast<double>(job.schedule.inputs);
    const NetworkPlan digital = map_digital(graph);
    const AcceleratorRun int8 =
        run_accelerator(counted(job, digital, job.device, {job.schedule.inputs}));
    outcome.baselines["int8"] = int8.ledger.energy_lines();
    outcome.figures.insert(
        outcome.figures.end(),
        {{"int8_energy_per_input_j", total_of(int8.ledger.energy_lines()) / inputs, "J",
          "Energy of one deterministic int8 pass"},
         {"int8_cycles_per_input", static_cast<double>(int8.cycles) / inputs, "",
          "Cycles of one deterministic int8 pass"}});
    std::optional<double> cmos_energy_j;
    if (!run.layers.empty()) {
        const Device lfsr = cmos_twin(job.device);
        AcceleratorJob twin = counted(job, job.plan, lfsr, job.schedule);
        twin.rules = job.rules;
        twin.stops_from = &run.tally;
        const auto& lines = outcome.baselines["cmos_sampled"] =
            run_accelerator(twin).ledger.energy_lines();
        cmos_energy_j = total_of(lines) / inputs;
    }
    outcome.figures.push_back({"cmos_energy_per_input_j", cmos_energy_j, "J",
                               "Energy of the same sampling with an LFSR in each cell"});
}

}  // namespace coinsim
