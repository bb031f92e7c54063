// One neuron for each column: it scales the column's sum, adds the bias and applies the ReLU.
#pragma once

#include <coinsim/models/crossbar/pipeline_stage.hpp>
#include <coinsim/models/crossbar/plan.hpp>

namespace coinsim {

class NeuronUnit : public PipelineStage {
public:
    NeuronUnit(const sc_core::sc_module_name& name, const Clock& clock, const SampledLayer& layer);

    std::size_t bytes_per_item() const override {
        return layer_.uses * layer_.columns * sizeof(float);
    }
    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;

    const SampledLayer& layer_;
    Scratch<float> output_;
};

}  // namespace coinsim
