// Converts between cycles, seconds and the SystemC timeline.
#pragma once

#include <cstdint>

#include <systemc>

namespace coinsim {

/// Cycles are counted as integers, and seconds come from `hz`, so the rounding of `period` to
/// SystemC's resolution never reaches a result.
struct Clock {
    double hz = 1e9;
    sc_core::sc_time period;  ///< One cycle on the timeline.

    /// A clock whose period on the timeline is the real one.
    static Clock real_time(double hz);

    /// Throws InputError if the timeline cannot hold that many more cycles.
    void require_room(double cycles) const;
    sc_core::sc_time duration(std::uint64_t cycles) const;
    std::uint64_t cycles(const sc_core::sc_time& time) const {
        return time.value() / period.value();
    }
    std::uint64_t now() const { return cycles(sc_core::sc_time_stamp()); }

    double seconds(std::uint64_t cycles) const { return static_cast<double>(cycles) / hz; }
    /// The fewest whole cycles, at least one, that last this long.
    std::uint64_t cycles_covering(double seconds) const;
};

}  // namespace coinsim
