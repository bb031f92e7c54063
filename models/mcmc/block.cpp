#include <coinsim/models/mcmc/block.hpp>

namespace coinsim::mcmc {

Block::Block(const sc_core::sc_module_name& name, const Clock& clock, const BlockProgram& program,
             const Schedule& schedule, bool interleave)
    : sc_module(name),
      sequencer_("sequencer", clock, schedule, program.posterior.parameters(),
                 program.design.corrected(), interleave),
      proposal_("proposal", clock, program.plan, program.posterior, program.design),
      lanes_("lanes", clock, program.plan, program.lane),
      correction_("correction", clock, program.plan, program.posterior, program.lane),
      bright_list_("bright_list", clock, program.posterior.points(), program.design.nomination_rate,
                   interleave ? schedule.chains : 1),
      accept_("accept", clock, program.plan, program.design.uniform_bits),
      memory_("memory", clock, program.plan) {
    sequencer_.proposal.bind(proposal_.socket);
    sequencer_.pass.bind(lanes_.socket);
    sequencer_.correction.bind(correction_.socket);
    sequencer_.nomination.bind(bright_list_.nomination);
    sequencer_.decision.bind(bright_list_.decision);
    sequencer_.accept.bind(accept_.socket);
    lanes_.memory.bind(memory_.pass_port);
    correction_.memory.bind(memory_.correction_port);
}

void Block::bind_coins(std::array<TargetSocket, coin_ports>& ports) {
    proposal_.coins.bind(ports[0]);
    bright_list_.coins.bind(ports[1]);
    accept_.coins.bind(ports[2]);
}

}  // namespace coinsim::mcmc
