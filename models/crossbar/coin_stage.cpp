#include <coinsim/models/crossbar/coin_stage.hpp>

namespace coinsim {

CoinStage::CoinStage(const sc_core::sc_module_name& name, const Clock& clock, StageTiming timing,
                     std::size_t cells, std::uint64_t flips_per_slot)
    : PipelineStage(name, clock, timing),
      coins("coins"),
      cells_(cells),
      flips_per_slot_(flips_per_slot) {}

/// The flips are paid for in `retire`: some may belong to inputs that had already stopped.
void CoinStage::with_coins(const std::function<void(CoinField&)>& use) {
    lend({[&](CoinField& field) -> std::uint64_t {
        use(field);
        return 0;
    }});
}

void CoinStage::retire(const Block& block) {
    const std::uint64_t flips = block.live_slots() * flips_per_slot_;
    lend({[flips](CoinField& /*field*/) { return flips; }});
    flips_ += flips;
}

void CoinStage::lend(CoinLoan loan) {
    sc_core::sc_time delay = arrival();
    coins.send(loan, delay);
}

void CoinStage::account(Ledger& ledger) const {
    ledger.charge("crossbar", "hold", "latch_j",
                  static_cast<double>(flips_) * static_cast<double>(cells_));
}

}  // namespace coinsim
