#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/units/bright_list.hpp>

namespace coinsim::mcmc {

BrightList::BrightList(const sc_core::sc_module_name& name, const Clock& clock, std::size_t points,
                       double nomination_rate, std::size_t chains_in_flight)
    : BlockUnit(name, clock),
      points_(points),
      nomination_rate_(nomination_rate),
      chains_in_flight_(chains_in_flight),
      nominator_(points, nomination_rate) {
    add_probe("bright_points");
}

Cycle BrightList::nominate(Iteration& iteration, Cycle arrival) {
    const Cycle done =
        draw_coins(coins, arrival, [&](Coins& supply) { nominator_.nominate(iteration, supply); });
    if (iteration.chain->started) {
        gaps_ += iteration.nominees + 1;
        longest_list_ = std::max(longest_list_, iteration.candidates.size());
    }
    return done;
}

Cycle BrightList::decide(Iteration& iteration, Cycle arrival) {
    decisions_ += iteration.candidates.size();
    const Cycle done = draw_coins(coins, arrival, [&](Coins& supply) {
        update_brightness(iteration, nomination_rate_, supply);
    });
    show_at(done, "bright_points", iteration.chain->bright.size());
    return done;
}

/// An entry is a point's number and its excess at two positions. The list is as deep as the run
/// needed, and each decision reads and writes one entry.
void BrightList::account(Ledger& ledger) const {
    const auto index_bits = static_cast<double>(ceil_log2(points_));
    const double entry_bits = index_bits + 2 * 64;
    const double stored = static_cast<double>(longest_list_ * chains_in_flight_) * entry_bits;
    const auto decisions = static_cast<double>(decisions_);
    ledger.charge("bright list", "comparisons with coins", "compare_j",
                  static_cast<double>(gaps_) * (index_bits + 1) + decisions);
    ledger.charge_sram("bright list", "entries", stored, 2 * decisions * entry_bits);
    ledger.occupy("bright list", "entries", "sram_bit_area_m2", stored);
}

}  // namespace coinsim::mcmc
