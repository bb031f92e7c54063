// Holds what the sampled layers need to know of each open input.
#pragma once

#include <cstddef>
#include <vector>

#include <coinsim/models/crossbar/pipeline_stage.hpp>
#include <coinsim/models/crossbar/plan.hpp>

namespace coinsim {

struct InputBufferSetup {
    struct Kept {
        std::size_t tensor;
        std::size_t width;
    };

    Schedule schedule;
    InputReader read;
    std::size_t input_width = 0;
    std::vector<Kept> kept;
    int value_bits = 8;
    /// Inputs are loaded this many at a time, so float results cannot depend on the block size.
    std::size_t load_size = 1;
};

/// Each new input goes once through the front end, the digital steps that no coin reaches. They
/// are bound between `front_out` and `front_in`.
class InputBuffer : public PipelineStage {
public:
    InitiatorSocket front_out;
    TargetSocket front_in;

    InputBuffer(const sc_core::sc_module_name& name, const Clock& clock, InputBufferSetup setup);

    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;
    void retire(const Block& block) override;
    void load_through(const Block& block);
    void keep(const Block& loaded);

    InputBufferSetup setup_;
    Block load_;
    Scratch<float> raw_;
    std::vector<std::vector<float>> held_;  ///< For each kept tensor, from `first_held_` on.
    std::size_t first_held_ = 0;
    std::size_t loaded_ = 0;
};

}  // namespace coinsim
