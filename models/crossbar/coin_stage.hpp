// A pipeline stage that sits on a coin array.
#pragma once

#include <cstdint>
#include <functional>

#include <coinsim/models/coin_array.hpp>
#include <coinsim/models/crossbar/pipeline_stage.hpp>

namespace coinsim {

class CoinStage : public PipelineStage {
public:
    InitiatorSocket coins;

    /// `cells` coins flip `flips_per_slot` times in each slot.
    CoinStage(const sc_core::sc_module_name& name, const Clock& clock, StageTiming timing,
              std::size_t cells, std::uint64_t flips_per_slot);

    std::uint64_t flips_per_slot() const { return flips_per_slot_; }

    /// Charges for the latch that holds each sampled bit.
    void account(Ledger& ledger) const override;

protected:
    void with_coins(const std::function<void(CoinField&)>& use);

private:
    void retire(const Block& block) override;
    void lend(CoinLoan loan);

    std::size_t cells_;
    std::uint64_t flips_per_slot_;
    std::uint64_t flips_ = 0;
};

}  // namespace coinsim
