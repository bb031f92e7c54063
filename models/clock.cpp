#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/models/clock.hpp>

namespace coinsim {

void Clock::require_room(double cycles) const {
    if (cycles * period.to_double() + sc_core::sc_time_stamp().to_double() >= 0x1p63) {
        throw InputError(
            "the run is too long for the timeline, which holds 2^63 cycles (2^63 ps when traced). "
            "Lower hardware.clock_hz or device.period_s, or shorten the run.");
    }
}

Clock Clock::real_time(double hz) {
    return {hz,
            std::max(sc_core::sc_time(1 / hz, sc_core::SC_SEC), sc_core::sc_time::from_value(1))};
}

sc_core::sc_time Clock::duration(std::uint64_t cycles) const {
    require_room(static_cast<double>(cycles));
    return sc_core::sc_time::from_value(cycles * period.value());
}

std::uint64_t Clock::cycles_covering(double seconds) const {
    // 3e-9 × 1e9 is a little over 3 in floating point, and must still give 3 cycles.
    const double cycles = std::ceil(seconds * hz * (1 - 1e-12));
    require_room(cycles);
    return std::max<std::uint64_t>(1, static_cast<std::uint64_t>(cycles));
}

}  // namespace coinsim
