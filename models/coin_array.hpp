// An array of coins as a SystemC module. All its cells flip together, at a steady interval.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include <coinsim/devices/coin_field.hpp>
#include <coinsim/models/sockets.hpp>
#include <coinsim/models/unit.hpp>

namespace coinsim {

/// Lends the cells to a module that sits on top of them, as a crossbar does, so that coins are
/// used where they fall. `use` returns how many flips of the whole array it took.
struct CoinLoan {
    std::function<std::uint64_t(CoinField&)> use;
};

/// A TLM read returns the array's next flips as bits[flip][row][column], one byte each; its
/// length must be a whole number of flips. The delay grows by one flip interval for each, and
/// flips that fell while nobody was reading are lost, and not charged.
class CoinArray : public Unit {
public:
    TargetSocket socket;

    CoinArray(const sc_core::sc_module_name& name, const Clock& clock, Device device,
              ArrayShape shape);

    /// The fewest cycles between flips that the device allows.
    std::uint64_t period_cycles() const { return clock().cycles_covering(device_.period_s()); }

    /// Sets each cell's probability, or one for all, before the first transaction. The interval
    /// is raised to `period_cycles()` if it is shorter.
    void program(std::span<const float> probability, const RandomStream& stream,
                 std::uint64_t interval_cycles = 1);

    const ArrayShape& shape() const { return shape_; }
    std::uint64_t interval_cycles() const { return interval_cycles_; }
    std::uint64_t saturated_cells() const { return field_.value().saturated_cells(); }
    /// Flips of single cells so far.
    double flips() const {
        return static_cast<double>(array_flips_) * static_cast<double>(shape_.cells());
    }

    void account(Ledger& ledger) const override;

private:
    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    void read(std::span<std::uint8_t> bits, sc_core::sc_time& delay);

    Device device_;
    ArrayShape shape_;
    std::optional<CoinField> field_;
    std::uint64_t interval_cycles_ = 1;
    std::uint64_t next_flip_ = 0;
    std::uint64_t array_flips_ = 0;
};

}  // namespace coinsim
