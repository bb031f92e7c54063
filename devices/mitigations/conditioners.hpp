// Patches that make their coins from the flips of other patches.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <coinsim/devices/coin_patch.hpp>
#include <coinsim/devices/device.hpp>

namespace coinsim {

/// If so, the flips that spacing discards do nothing but let time pass. If not, each of them is a
/// step of the chain, and ρ becomes ρ^k.
bool memory_fades_with_time_alone(const Device& device);

/// Keeps the last of every `spacing` flips.
std::unique_ptr<CoinPatch> spaced(std::unique_ptr<CoinPatch> flips, std::uint64_t spacing);

/// The XOR of devices that serve the same cells.
std::unique_ptr<CoinPatch> xored(std::vector<std::unique_ptr<CoinPatch>> devices);

}  // namespace coinsim
