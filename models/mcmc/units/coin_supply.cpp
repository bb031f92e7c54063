#include <coinsim/models/mcmc/units/coin_supply.hpp>

namespace coinsim::mcmc {

CoinSupply::CoinSupply(const sc_core::sc_module_name& name, const Clock& clock,
                       std::size_t burst_bits, CoinAudit* audit)
    : BlockUnit(name, clock),
      ports{{{"proposal", serving(&CoinSupply::draw)},
             {"bright_list", serving(&CoinSupply::draw)},
             {"accept", serving(&CoinSupply::draw)}}},
      audit_(audit),
      emptying_(burst_bits),
      filling_(burst_bits) {
    add_probe("stall");
}

Cycle CoinSupply::draw(CoinDraw& request, Cycle arrival) {
    const std::uint64_t dealt = queue_.dealt();
    draw_start_ = arrival;
    request.use(queue_);
    if (queue_.dealt() == dealt || emptying_ready_ <= arrival) {
        return arrival;
    }
    stall_cycles_ += emptying_ready_ - arrival;
    show_between(arrival, emptying_ready_, "stall", 1);
    return emptying_ready_;
}

std::span<const std::uint8_t> CoinSupply::swap_halves() {
    if (bursts_ == 0) {
        start_burst(draw_start_);
    }
    const Cycle emptied = std::max(draw_start_, emptying_ready_);
    emptying_.swap(filling_);
    emptying_ready_ = filling_ready_;
    start_burst(emptied);
    return emptying_;
}

void CoinSupply::start_burst(Cycle start) {
    sc_core::sc_time delay = delay_until(std::max(start, filling_ready_));
    array.read(filling_, delay);
    filling_ready_ = cycle_after(delay);
    ++bursts_;
    if (audit_ != nullptr) {
        audit_->add(filling_);
    }
}

void CoinSupply::finish_audit() {
    while (audit_ != nullptr && !audit_->has_enough()) {
        start_burst(clock().now());
    }
}

void CoinSupply::account(Ledger& ledger) const {
    const auto half = static_cast<double>(filling_.size());
    const double traffic = static_cast<double>(bursts_) * half + static_cast<double>(coins_dealt());
    ledger.charge_sram("coin supply", "FIFO", 2 * half, traffic);
    ledger.occupy("coin supply", "FIFO", "sram_bit_area_m2", 2 * half);
}

}  // namespace coinsim::mcmc
