// Runs an operation that has no coins. It computes in float32 and is charged as int8 hardware
// that keeps its weights beside its multipliers.
#pragma once

#include <coinsim/models/crossbar/pipeline_stage.hpp>
#include <coinsim/models/crossbar/plan.hpp>

namespace coinsim {

class DigitalUnit : public PipelineStage {
public:
    /// A load of the front end is cut into this many calls.
    static constexpr std::size_t runs_per_load = 8;

    /// `output` is the memory for its results.
    DigitalUnit(const sc_core::sc_module_name& name, const Clock& clock, const DigitalStep& step,
                std::size_t lanes, Scratch<float>& output);

    std::size_t bytes_per_item() const override { return step_.width * sizeof(float); }
    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;
    void apply(const Block& block, std::size_t first_item, std::size_t items, float* output) const;

    const DigitalStep& step_;
    std::size_t lanes_;
    Scratch<float>& output_;
};

}  // namespace coinsim
