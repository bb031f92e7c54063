// The MCMC block: its units, wired together. Whoever builds it supplies the coins.
#pragma once

#include <array>

#include <coinsim/models/mcmc/units/accept_unit.hpp>
#include <coinsim/models/mcmc/units/bright_list.hpp>
#include <coinsim/models/mcmc/units/coin_supply.hpp>
#include <coinsim/models/mcmc/units/data_memory.hpp>
#include <coinsim/models/mcmc/units/lane_banks.hpp>
#include <coinsim/models/mcmc/units/proposal_unit.hpp>
#include <coinsim/models/mcmc/units/sequencer.hpp>

namespace coinsim::mcmc {

/// All must outlive the block.
struct BlockProgram {
    const Posterior& posterior;
    const Lane& lane;
    const Design& design;
    const Floorplan& plan;
};

class Block : public sc_core::sc_module {
public:
    Block(const sc_core::sc_module_name& name, const Clock& clock, const BlockProgram& program,
          const Schedule& schedule, bool interleave);

    /// Each port must serve CoinDraw messages.
    void bind_coins(std::array<TargetSocket, coin_ports>& ports);

    Sequencer& sequencer() { return sequencer_; }

private:
    Sequencer sequencer_;
    ProposalUnit proposal_;
    PassLanes lanes_;
    CorrectionLanes correction_;
    BrightList bright_list_;
    AcceptUnit accept_;
    DataMemory memory_;
};

}  // namespace coinsim::mcmc
