// An array of coins as a SystemC module. All its cells flip together, at a steady interval.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <coinsim/devices/coin_field.hpp>
#include <coinsim/models/coin_costs.hpp>
#include <coinsim/models/flip_schedule.hpp>
#include <coinsim/models/sockets.hpp>
#include <coinsim/models/unit.hpp>

namespace coinsim {

/// Lends the cells to a module that sits on top of them, as a crossbar does, so that coins are
/// used where they fall. `use` returns how many flips of the whole array it took. The borrower
/// keeps the time, and adds `stalled_cycles()` to it.
struct CoinLoan {
    std::function<std::uint64_t(CoinField&)> use;
};

/// A TLM read returns the array's next flips as bits[flip][row][column], one byte each; its
/// length must be a whole number of flips. The delay grows by one flip interval for each, and
/// flips that fell while nobody was reading are lost, and not charged. With von Neumann
/// pairing every coin is still valid, and the delay follows the pairs that were needed.
class CoinArray : public Unit {
public:
    TargetSocket socket;

    CoinArray(const sc_core::sc_module_name& name, const Clock& clock, Device device,
              ArrayShape shape);

    /// The fewest cycles between coins that the device and its conditioning allow.
    std::uint64_t period_cycles() const {
        return raw_period_cycles() * device_.conditioning().flips_per_coin();
    }

    /// Sets each cell's probability, or one for all, before the first transaction. The interval
    /// is raised to `period_cycles()` if it is shorter.
    void program(std::span<const float> probability, const RandomStream& stream,
                 std::uint64_t interval_cycles = 1);

    const ArrayShape& shape() const { return shape_; }
    std::uint64_t interval_cycles() const { return schedule_.interval_cycles; }
    std::uint64_t saturated_cells() const { return field_.value().saturated_cells(); }
    /// Flips of single devices so far, with those that conditioning and trim used up.
    double flips() const { return device_flips(device_, use()); }
    /// The time lost so far to trims, and to waiting for von Neumann coins.
    std::uint64_t stalled_cycles() const;

    void account(Ledger& ledger) const override;

private:
    void start_of_simulation() override;
    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    void read(std::span<std::uint8_t> bits, sc_core::sc_time& delay);
    void count_coins(std::uint64_t coins);

    std::uint64_t raw_period_cycles() const {
        return clock().cycles_covering(device_.raw_period_s());
    }
    CoinUse use() const;

    Device device_;
    ArrayShape shape_;
    std::optional<CoinField> field_;
    FlipSchedule schedule_;
    CoinProgram program_;
    std::vector<float> requested_;  ///< Kept only for a source that replays a recording.
    std::uint64_t next_interval_ = 0;
    std::uint64_t coins_ = 0;  ///< Given by each cell.
    IntervalsTaken taken_;     ///< For those.
};

}  // namespace coinsim
