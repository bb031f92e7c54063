// Puts one patch together: its devices, their spacing and their XOR.
#pragma once

#include <cstdint>
#include <memory>

#include <coinsim/devices/coin_field.hpp>

namespace coinsim {

struct BuiltPatch {
    std::unique_ptr<CoinPatch> patch;  ///< Its flips are those that von Neumann pairing takes.
    std::uint64_t saturated_cells = 0;
    double square_drives = 0;  ///< Summed over the cells.
};

BuiltPatch build_patch(const Device& device, const CoinProgram& program, const Region& region);

}  // namespace coinsim
