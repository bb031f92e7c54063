// The cells of one array of devices, programmed and ready to flip.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/coin_patch.hpp>
#include <coinsim/devices/device.hpp>

namespace coinsim {

struct CoinProgram {
    ArrayShape shape;
    std::span<const float> probability;  ///< As requested: rows × columns, or one for all.
    double flip_interval_s = 1e-9;       ///< Flip n happens at n times this.
    RandomStream stream;                 ///< Decides both the chip and its flips.
};

class CoinField {
public:
    CoinField(const Device& device, const CoinProgram& program);

    const ArrayShape& shape() const { return shape_; }

    /// The patches of one strip of columns are consecutive, top to bottom. The cut depends on
    /// the array's rows and columns alone.
    std::span<const std::unique_ptr<CoinPatch>> patches() const { return patches_; }

    /// Writes bits[flip][row][column] as 0 or 1, for as many whole flips as fit.
    void flip_all(std::uint64_t first_flip, std::span<std::uint8_t> bits);

    /// How many cells are set to an end of the device's range.
    std::uint64_t saturated_cells() const { return saturated_cells_; }

private:
    ArrayShape shape_;
    std::vector<std::unique_ptr<CoinPatch>> patches_;
    std::uint64_t saturated_cells_ = 0;
};

}  // namespace coinsim
