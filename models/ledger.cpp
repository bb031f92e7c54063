#include <algorithm>

#include <coinsim/models/ledger.hpp>

namespace coinsim {
namespace {

void add_line(std::vector<LedgerLine>& lines, std::string_view component, std::string_view event,
              const Price& price, double count) {
    const auto same = std::ranges::find_if(lines, [&](const LedgerLine& line) {
        return line.component == component && line.event == event &&
               line.price.name == price.name && line.price.value == price.value;
    });
    if (same != lines.end()) {
        same->count += count;
    } else if (count != 0) {
        lines.push_back({std::string(component), std::string(event), count, price});
    }
}

}  // namespace

void Ledger::charge(std::string_view component, std::string_view event, std::string_view price,
                    double count) {
    if (count != 0) {
        charge(component, event, technology_->price(price), count);
    }
}

void Ledger::charge(std::string_view component, std::string_view event, const Price& price,
                    double count) {
    add_line(energy_, component, event, price, count);
}

void Ledger::charge_sram(std::string_view component, std::string_view event, double capacity_bits,
                         double bits) {
    const double kilobytes = capacity_bits / (8 * 1024);
    const char* price = kilobytes <= 8    ? "sram_small_j"
                        : kilobytes <= 32 ? "sram_medium_j"
                                          : "sram_large_j";
    charge(component, event, price, bits / 64);
}

void Ledger::occupy(std::string_view component, std::string_view part, std::string_view price,
                    double count) {
    if (count != 0) {
        add_line(area_, component, part, technology_->price(price), count);
    }
}

void Ledger::charge_static(double time_s) {
    charge("static", "leakage (m² s)", "static_w_per_m2", total_of(area_) * time_s);
}

double total_of(const std::vector<LedgerLine>& lines) {
    double total = 0;
    for (const LedgerLine& line : lines) {
        total += line.total();
    }
    return total;
}

}  // namespace coinsim
