// Scales and quantises a layer's inputs, and drives them along the rows, one bit a cycle. The sign
// of an input is the polarity of its row.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/models/crossbar/arithmetic/activation_kernel.hpp>
#include <coinsim/models/crossbar/pipeline_stage.hpp>
#include <coinsim/models/crossbar/range_finder.hpp>
#include <coinsim/models/crossbar/tiling.hpp>

namespace coinsim {

class RowDriver : public PipelineStage {
public:
    RowDriver(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling);

    Clipping clipping() const;
    /// The step that suits the values met while the layer had none.
    float calibrated_step() const { return range_.best_step(levels()); }

    std::size_t bytes_per_item() const override;
    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;
    void retire(const Block& block) override;
    const float* padded(const Tensor& input, std::size_t item) const;
    float measure_step(const Tensor& input, std::size_t count);

    std::int32_t levels() const { return (1 << tiling_.design.input_bits) - 1; }

    Tiling tiling_;
    Window window_;
    std::vector<std::size_t> vector_starts_;
    std::vector<VectorPiece> pieces_;
    RangeFinder range_;
    std::size_t items_measured_ = 0;
    std::vector<std::uint32_t> clipped_;  ///< For each row of the present block's tensor.
    std::uint64_t clipped_total_ = 0;
};

}  // namespace coinsim
