// The modules of one sampled layer: row drivers, coins, crossbar, readout and neurons.
#pragma once

#include <memory>
#include <vector>

#include <coinsim/models/coin_array.hpp>
#include <coinsim/models/crossbar/crossbar.hpp>
#include <coinsim/models/crossbar/readout.hpp>
#include <coinsim/models/crossbar/row_driver.hpp>

namespace coinsim {

class LayerModule : public sc_core::sc_module {
public:
    LayerModule(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling,
                const Device& device, const RandomStream& stream);

    /// In the order in which a block meets them. The caller binds them.
    const std::vector<std::unique_ptr<PipelineStage>>& stages() const { return stages_; }
    const CoinArray& coins() const { return *coins_; }

    std::uint64_t shortest_slot() const {
        return coins_->period_cycles() * coin_stage_->flips_per_slot();
    }
    void program(std::uint64_t slot_cycles);

    std::size_t bytes_per_slot(bool fresh_coins) const;
    Clipping input_clipping() const { return driver_->clipping(); }
    Clipping adc_clipping() const { return adc_ != nullptr ? adc_->clipping() : Clipping{}; }
    /// The layer's ranges, with the first one that it lacked as measured.
    LayerRanges calibrated_ranges() const;

private:
    template <class Stage, class... Arguments>
    Stage* append(const char* name, const Arguments&... arguments) {
        auto stage = std::make_unique<Stage>(name, arguments...);
        Stage* added = stage.get();
        stages_.push_back(std::move(stage));
        return added;
    }

    Tiling tiling_;
    RandomStream stream_;
    std::vector<std::unique_ptr<PipelineStage>> stages_;
    std::unique_ptr<CoinArray> coins_;
    RowDriver* driver_ = nullptr;
    CoinStage* coin_stage_ = nullptr;
    SampledCrossbar* crossbar_ = nullptr;
    AnalogReadout* adc_ = nullptr;
};

}  // namespace coinsim
