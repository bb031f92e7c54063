// Takes each iteration of each chain through the units, and records the draws.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/models/mcmc/chain/iteration.hpp>
#include <coinsim/models/mcmc/schedule.hpp>
#include <coinsim/models/mcmc/units/block_unit.hpp>

namespace coinsim::mcmc {

class Sequencer : public BlockUnit {
public:
    InitiatorSocket proposal{"proposal"};
    InitiatorSocket pass{"pass"};
    InitiatorSocket correction{"correction"};
    InitiatorSocket nomination{"nomination"};
    InitiatorSocket decision{"decision"};
    InitiatorSocket accept{"accept"};

    Sequencer(const sc_core::sc_module_name& name, const Clock& clock, Schedule schedule,
              std::size_t parameters, bool corrected, bool interleave);

    /// One iteration of `chain`. Returns when its next one may begin.
    Cycle iterate(Chain& chain, Cycle start);

    Sample& sample() { return sample_; }

    void account(Ledger& /*ledger*/) const override {}

private:
    std::optional<std::uint64_t> run_some();
    void run_next();
    void record(std::size_t chain, std::uint64_t draw);

    Schedule schedule_;
    std::size_t parameters_;
    bool corrected_;
    bool interleave_;
    std::vector<Chain> chains_;
    std::vector<Cycle> ready_;  ///< One for each chain in flight.
    Iteration iteration_;
    std::uint64_t done_ = 0;
    Cycle latest_ = 0;
    Sample sample_;
};

}  // namespace coinsim::mcmc
