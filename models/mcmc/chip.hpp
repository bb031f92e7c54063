// Simulates the block with its coin array.
#pragma once

#include <filesystem>
#include <optional>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/device.hpp>
#include <coinsim/models/hardware.hpp>
#include <coinsim/models/mcmc/coin_audit.hpp>
#include <coinsim/models/mcmc/floorplan.hpp>
#include <coinsim/models/mcmc/schedule.hpp>

namespace coinsim::mcmc {

struct Chip {
    Design design;
    Device device = Device::ideal();
    Hardware hardware;
    BlockHardware block;
};

struct Job {
    Schedule schedule;
    RandomStream stream{0};
    bool audit_coins = false;
    std::optional<std::filesystem::path> trace;
};

struct ChipRun {
    Sample sample;
    Floorplan plan;
    Ledger ledger;
    std::uint64_t cycles = 0;
    std::uint64_t stall_cycles = 0;
    std::uint64_t coins_dealt = 0;
    double flips = 0;
    double devices = 0;
    double flip_interval_s = 0;
    std::optional<CoinFault> coin_fault;  ///< If the coins were audited.
};

/// `lane` is that of the chip's design. The result refers to the chip's technology.
ChipRun run_chip(const Chip& chip, const Posterior& posterior, const Lane& lane, const Job& job);

}  // namespace coinsim::mcmc
