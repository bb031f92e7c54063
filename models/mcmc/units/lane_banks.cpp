#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/units/data_memory.hpp>
#include <coinsim/models/mcmc/units/lane_banks.hpp>

namespace coinsim::mcmc {

LaneBank::LaneBank(const sc_core::sc_module_name& name, const Clock& clock, const char* component,
                   LaneCircuit lane, std::uint64_t lanes)
    : BlockUnit(name, clock), component_(component), lane_(std::move(lane)), lanes_(lanes) {
    add_probe("evaluations");
}

Cycle LaneBank::stream(std::uint64_t points, std::uint64_t evaluations, Cycle arrival) {
    evaluations_ += evaluations;
    PointRead read{points};
    const Cycle fed = std::max(call(memory, read, arrival),
                               inputs_.serve(arrival, ceil_div(evaluations, lanes_)));
    show_between(arrival, fed, "evaluations", evaluations);
    return fed + lane_.depth_cycles;
}

void LaneBank::account(Ledger& ledger) const {
    lane_.circuit.account(ledger, component_, static_cast<double>(lanes_),
                          static_cast<double>(evaluations_));
}

Cycle PassLanes::pass(Iteration& iteration, Cycle arrival) {
    iteration.proposed.bounds = arithmetic_.sum(iteration.proposed.z);
    return stream(points_, points_, arrival) + ceil_log2(lanes());
}

/// A nominee is read once for both of its evaluations.
Cycle CorrectionLanes::correct(Iteration& iteration, Cycle arrival) {
    const std::size_t evaluations = corrector_.correct(iteration);
    const std::size_t points = iteration.moves ? iteration.candidates.size() : iteration.nominees;
    return evaluations == 0 ? arrival : stream(points, evaluations, arrival);
}

}  // namespace coinsim::mcmc
