// Prices the events that modules count. Each line has one count and one price.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <coinsim/models/technology.hpp>

namespace coinsim {

struct LedgerLine {
    std::string component;
    std::string event;
    double count = 0;
    Price price;

    double total() const { return count * price.value; }
};

class Ledger {
public:
    explicit Ledger(const Technology& technology) : technology_(&technology) {}

    /// Adds to the energy line of this component, event and price.
    void charge(std::string_view component, std::string_view event, std::string_view price,
                double count);
    /// The same, for a model that works out its own price.
    void charge(std::string_view component, std::string_view event, const Price& price,
                double count);
    /// Charges `bits` of traffic, in 64-bit words, to an SRAM that holds `capacity_bits`.
    void charge_sram(std::string_view component, std::string_view event, double capacity_bits,
                     double bits);

    void occupy(std::string_view component, std::string_view part, std::string_view price,
                double count);
    /// Charges leakage for the area occupied so far. Call it once, last.
    void charge_static(double time_s);

    const std::vector<LedgerLine>& energy_lines() const { return energy_; }
    const std::vector<LedgerLine>& area_lines() const { return area_; }

private:
    const Technology* technology_;
    std::vector<LedgerLine> energy_;
    std::vector<LedgerLine> area_;
};

double total_of(const std::vector<LedgerLine>& lines);

}  // namespace coinsim
