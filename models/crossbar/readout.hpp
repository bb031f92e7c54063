// Turns what each tile's columns carry into one number for each column of the layer.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/models/crossbar/pipeline_stage.hpp>
#include <coinsim/models/crossbar/range_finder.hpp>
#include <coinsim/models/crossbar/tiling.hpp>

namespace coinsim {

/// Adder trees, which lose nothing.
class DigitalReadout : public PipelineStage {
public:
    DigitalReadout(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling);

    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;

    Tiling tiling_;
};

/// Each cell has a reference cell that is always off, and the ADC converts the difference of the
/// two column currents. The off currents cancel, but their noise does not.
class AnalogReadout : public PipelineStage {
public:
    AnalogReadout(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling,
                  const RandomStream& noise);

    Clipping clipping() const;
    /// The full scale that suits the currents met while the layer had none.
    float calibrated_range() const { return range_.best_step(levels()) * levels(); }

    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;
    void retire(const Block& block) override;
    void add_noise(const Block& block, std::size_t vector) const;
    float levels() const {
        return static_cast<float>((1 << (tiling_.design.readout.adc_bits - 1)) - 1);
    }

    Tiling tiling_;
    RandomStream noise_;
    RangeFinder range_;
    std::vector<std::uint32_t> clipped_;  ///< For each item of the present block.
    std::uint64_t clipped_total_ = 0;
};

}  // namespace coinsim
