// Patches that make their coins from the flips of other patches.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <coinsim/devices/coin_patch.hpp>

namespace coinsim {

/// Keeps the last of every `spacing` flips.
std::unique_ptr<CoinPatch> spaced(std::unique_ptr<CoinPatch> flips, std::uint64_t spacing);

/// The XOR of devices that serve the same cells.
std::unique_ptr<CoinPatch> xored(std::vector<std::unique_ptr<CoinPatch>> devices);

}  // namespace coinsim
