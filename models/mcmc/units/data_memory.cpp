#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/units/data_memory.hpp>

namespace coinsim::mcmc {

Cycle DataMemory::read_for_pass(PointRead& request, Cycle arrival) {
    pass_points_ += request.points;
    return transfer(request.points * plan_.pass_lane.point_bits, arrival);
}

Cycle DataMemory::read_for_correction(PointRead& request, Cycle arrival) {
    correction_points_ += request.points;
    return transfer(request.points * plan_.correction_lane.point_bits, arrival);
}

Cycle DataMemory::transfer(std::uint64_t bits, Cycle arrival) {
    return plan_.bits_per_cycle ? bus_.serve(arrival, ceil_div(bits, *plan_.bits_per_cycle))
                                : arrival;
}

/// A read is priced by the size of the whole memory, so that no design gains from its banking.
void DataMemory::account(Ledger& ledger) const {
    const auto points = static_cast<double>(plan_.size.points);
    const auto pass_bits = static_cast<double>(plan_.pass_lane.point_bits);
    const auto correction_bits = static_cast<double>(plan_.correction_lane.point_bits);
    const double stored = points * (plan_.correction_lanes > 0 ? correction_bits : pass_bits);
    ledger.charge_sram("data memory", "reads for passes", stored,
                       static_cast<double>(pass_points_) * pass_bits);
    ledger.charge_sram("data memory", "reads for corrections", stored,
                       static_cast<double>(correction_points_) * correction_bits);
    ledger.occupy("data memory", "points", "sram_bit_area_m2", stored);
}

}  // namespace coinsim::mcmc
