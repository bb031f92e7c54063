#include <coinsim/models/crossbar/layer_module.hpp>
#include <coinsim/models/crossbar/neuron_unit.hpp>
#include <coinsim/models/crossbar/row_gate.hpp>

namespace coinsim {

LayerModule::LayerModule(const sc_core::sc_module_name& name, const Clock& clock,
                         const Tiling& tiling, const Device& device, const RandomStream& stream)
    : sc_module(name), tiling_(tiling), stream_(stream) {
    const SampledLayer& layer = tiling.layer;
    const CrossbarDesign& design = tiling.design;
    ArrayShape shape{1, layer.rows, 1, design.tile_rows};
    driver_ = append<RowDriver>("row_driver", clock, tiling);
    if (layer.placement == CoinPlacement::rows) {
        coin_stage_ = append<RowGate>("row_gate", clock, tiling);
        append<FixedCrossbar>("crossbar", clock, tiling);
    } else {
        shape = {layer.physical_rows(), layer.columns,
                 tiling.synapse_rows_per_tile() * layer.coins_per_synapse, design.tile_columns};
        coin_stage_ = crossbar_ = append<SampledCrossbar>("crossbar", clock, tiling);
    }
    if (design.readout.analog()) {
        adc_ = append<AnalogReadout>("readout", clock, tiling, stream.child("read noise"));
    } else {
        append<DigitalReadout>("readout", clock, tiling);
    }
    append<NeuronUnit>("neurons", clock, layer);
    coins_ = std::make_unique<CoinArray>("coins", clock, device, shape);
    coin_stage_->coins.bind(coins_->socket);
}

void LayerModule::program(std::uint64_t slot_cycles) {
    const SampledLayer& layer = tiling_.layer;
    std::vector<float> replicated;
    if (layer.coins_per_synapse > 1 && layer.probability.size() > 1) {
        for (std::size_t row = 0; row < layer.physical_rows(); ++row) {
            const float* synapses =
                &layer.probability[row / layer.coins_per_synapse * layer.columns];
            replicated.insert(replicated.end(), synapses, synapses + layer.columns);
        }
    }
    coins_->program(replicated.empty() ? layer.probability : replicated, stream_,
                    slot_cycles / coin_stage_->flips_per_slot());
}

std::size_t LayerModule::bytes_per_slot(bool fresh_coins) const {
    return crossbar_ != nullptr ? crossbar_->bytes_per_slot(fresh_coins) : tiling_.layer.rows;
}

LayerRanges LayerModule::calibrated_ranges() const {
    LayerRanges ranges = tiling_.layer.ranges;
    if (!ranges.input_step) {
        ranges.input_step = driver_->calibrated_step();
    } else if (!ranges.adc_range && adc_ != nullptr) {
        ranges.adc_range = adc_->calibrated_range();
    }
    return ranges;
}

}  // namespace coinsim
