#include <algorithm>

#include <coinsim/models/crossbar/design.hpp>

namespace coinsim {

void ReadoutDesign::declare(Parameters& parameters) {
    parameters.choice("type", type, {"digital", "analog"},
                      "Lossless adder trees, or column currents into an ADC for each tile");
    for (Parameter* key :
         {&parameters.add("adc_bits", adc_bits, "Width of the ADCs").at_least(2).at_most(16),
          &parameters
               .add("adc_range", adc_range,
                    "An ADC's full scale, in cells that are on; null calibrates it")
               .at_least(1e-3)
               .at_most(1e9),
          &parameters
               .add("on_off_ratio", on_off_ratio,
                    "A cell's conductance when on over that when off: 1 + TMR")
               .at_least(1.001)
               .at_most(1e12),
          &parameters
               .add("read_noise", read_noise,
                    "Standard deviation of one cell's current, as a share of the on current")
               .at_least(0)
               .at_most(10)}) {
        key->only_if([this] { return analog(); }, "hardware.readout.type is \"analog\"");
    }
}

void CrossbarDesign::declare(Parameters& parameters, const std::function<bool()>& has_crossbars) {
    for (Parameter* key :
         {&parameters.add("tile_rows", tile_rows, "Rows of one crossbar tile")
               .at_least(1)
               .at_most(1e9),
          &parameters.add("tile_columns", tile_columns, "Columns of one crossbar tile")
               .at_least(1)
               .at_most(1e9),
          &parameters
               .add("input_bits", input_bits,
                    "Magnitude bits of a sampled layer's inputs, applied one a cycle")
               .at_least(1)
               .at_most(16),
          &parameters
               .add("inputs_per_flip", inputs_per_flip, "How many inputs see one sampled matrix")
               .at_least(1)
               .keyword("all", all_inputs),
          &parameters.choice("schedule", order, {"samples_first", "inputs_first"},
                             "Whether a group of inputs takes its samples on consecutive flips, or "
                             "groups take turns"),
          &parameters.group(
              "readout", [this](Parameters& members) { readout.declare(members); },
              "How a column is summed")}) {
        key->only_if(has_crossbars, "workload.sampling is not \"none\"");
    }
    parameters
        .add("digital_lanes", digital_lanes,
             "Operations a cycle in each unsampled layer and in the int8 baseline")
        .at_least(1)
        .at_most(1e9);
}

Schedule CrossbarDesign::schedule(std::size_t inputs, std::size_t samples) const {
    return {inputs, samples,
            inputs_per_flip == all_inputs ? inputs : std::min(inputs, inputs_per_flip), order};
}

}  // namespace coinsim
