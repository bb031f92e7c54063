#include <algorithm>
#include <stdexcept>

#include <coinsim/workloads/outcome.hpp>

namespace coinsim {
namespace {

std::optional<double> assumed_share(const std::vector<LedgerLine>& lines) {
    double assumed = 0;
    for (const LedgerLine& line : lines) {
        assumed += line.price.evidence == Evidence::assumed ? line.total() : 0;
    }
    const double total = total_of(lines);
    return total > 0 ? std::optional(assumed / total) : std::nullopt;
}

}  // namespace

const Figure& Outcome::figure(std::string_view name) const {
    const auto found = std::ranges::find(figures, name, &Figure::name);
    if (found == figures.end()) {
        throw std::out_of_range("no figure named " + std::string(name));
    }
    return *found;
}

void add_totals(Outcome& outcome, const RunTotals& totals, const Ledger& ledger) {
    outcome.energy = ledger.energy_lines();
    outcome.area = ledger.area_lines();
    const auto cycles = static_cast<double>(totals.cycles);
    outcome.figures.insert(
        outcome.figures.end(),
        {{"cycles", cycles, "", "Clock cycles of the whole run", true},
         {"time_s", cycles / totals.clock_hz, "s", "Simulated time of the whole run"},
         {"energy_j", total_of(outcome.energy), "J", "Energy of the whole run"},
         {"assumed_energy_share", assumed_share(outcome.energy), "",
          "Share of the energy that rests on assumed constants"},
         {"flips", totals.flips, "", "Coin flips of the whole run"},
         {"flip_interval_s", totals.flip_interval_s, "s", "Time between two flips of one device"},
         {"devices", totals.devices, "", "Number of coin devices"},
         {"area_m2", total_of(outcome.area), "m²", "First-order area"}});
}

}  // namespace coinsim
