// Sets the cells of one patch: precision, range, calibration and the converter of the drive.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <coinsim/devices/flipping/cell_pipeline.hpp>

namespace coinsim {

struct SetCells {
    std::vector<float> probability;  ///< What a nominal cell gives with each cell's setting.
    std::uint64_t saturated = 0;     ///< Cells at an end of the range.
    double square_drives = 0;        ///< Summed over the cells.
};

class CellSetter {
public:
    CellSetter(const Device& device, const Region& region, const RandomStream& stream);

    /// `requested` has a value for each cell, padding included. The pipeline shows calibration
    /// how the cells vary.
    SetCells set(std::span<const float> requested, CellPipeline& pipeline) const;

private:
    void undo_variation(std::vector<float>& probability, CellPipeline& pipeline) const;
    void convert_drives(std::span<float> drives) const;
    void pass_through_drive(SetCells& cells) const;
    bool is_padding(std::size_t cell) const { return cell % patch_width >= region_.columns; }

    BiasPrecision precision_;
    const Drive* drive_;
    Region region_;
    std::vector<float> uniforms_;  ///< For stochastic rounding.
};

}  // namespace coinsim
