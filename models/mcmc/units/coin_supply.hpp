// The FIFO between a coin array and the block. The array fills one half of it in a burst while
// the block empties the other, and the block stalls when that burst is late.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <coinsim/devices/region.hpp>
#include <coinsim/models/mcmc/chain/bit_queue.hpp>
#include <coinsim/models/mcmc/coin_audit.hpp>
#include <coinsim/models/mcmc/units/block_unit.hpp>

namespace coinsim::mcmc {

/// Ports for the units that draw coins: proposal, bright list and accept.
inline constexpr std::size_t coin_ports = 3;

class CoinSupply : public BlockUnit {
public:
    InitiatorSocket array{"array"};
    std::array<TargetSocket, coin_ports> ports;

    /// Every coin read goes through `audit` too, unless that is null.
    CoinSupply(const sc_core::sc_module_name& name, const Clock& clock, std::size_t burst_bits,
               CoinAudit* audit);

    /// Cycles for which a draw waited, summed over the chains.
    std::uint64_t stall_cycles() const { return stall_cycles_; }
    std::uint64_t coins_dealt() const { return queue_.dealt(); }

    /// Reads on until the audit has seen enough. Call it last: the extra flips are no part of the
    /// run.
    void finish_audit();

    void account(Ledger& ledger) const override;

private:
    Cycle draw(CoinDraw& request, Cycle arrival);
    std::span<const std::uint8_t> swap_halves();
    void start_burst(Cycle start);

    BitQueue queue_{[this] { return swap_halves(); }};
    CoinAudit* audit_;
    std::vector<std::uint8_t> emptying_;
    std::vector<std::uint8_t> filling_;
    Cycle emptying_ready_ = 0;
    Cycle filling_ready_ = 0;
    Cycle draw_start_ = 0;
    std::uint64_t bursts_ = 0;
    std::uint64_t stall_cycles_ = 0;
};

}  // namespace coinsim::mcmc
