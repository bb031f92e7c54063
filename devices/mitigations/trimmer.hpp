// Trim: flips each cell at p = ½, counts the ones, and takes the error off its logit.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/devices/flipping/cell_pipeline.hpp>

namespace coinsim {

struct TrimPlan {
    std::uint64_t flips = 0;            ///< For one measurement; 0 is no trim.
    double flip_interval_s = 0;         ///< While measuring.
    std::uint64_t between = no_update;  ///< Flips of the patch between two trims.
};

/// Slow noise stands still during a measurement, and the noise of single flips averages out.
class Trimmer {
public:
    /// `settings` are those of the cells at work, and `fair_settings` those for p = ½.
    Trimmer(const TrimPlan& plan, const PatchSite& site, std::vector<float> settings,
            std::vector<float> fair_settings);

    /// The flip before which the next trim is due.
    std::uint64_t next_trim() const;
    /// Measures the cells as they are now, and returns their corrected settings.
    std::vector<float> trim(CellPipeline& pipeline);

private:
    std::vector<float> corrected(std::vector<float> settings) const;
    std::vector<std::uint32_t> count_ones(Chains chains, std::span<const std::uint32_t> rows) const;

    TrimPlan plan_;
    PatchSite site_;
    std::vector<float> settings_;
    std::vector<float> fair_settings_;
    std::vector<float> correction_;  ///< Added to each logit.
    std::uint64_t trims_ = 0;
};

}  // namespace coinsim
