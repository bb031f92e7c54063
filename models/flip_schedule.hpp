// When an array's flip intervals fall on the timeline: at a steady pace, with pauses for trims.
#pragma once

#include <algorithm>
#include <cstdint>

#include <coinsim/core/integers.hpp>

namespace coinsim {

/// A trim comes before interval 0, and before every multiple of `trim_every`.
struct FlipSchedule {
    std::uint64_t interval_cycles = 1;
    std::uint64_t trim_cycles = 0;  ///< 0 if there is no trim.
    std::uint64_t trim_every = 0;   ///< 0 if there is only the first.

    /// The trims that the first `intervals` need.
    std::uint64_t trims(std::uint64_t intervals) const {
        if (trim_cycles == 0 || intervals == 0) {
            return 0;
        }
        return trim_every == 0 ? 1 : ceil_div(intervals, trim_every);
    }

    /// The cycle at which the first `intervals` are over.
    std::uint64_t end_of(std::uint64_t intervals) const {
        return intervals * interval_cycles + trims(intervals) * trim_cycles;
    }

    /// The interval that is under way at `cycle`, or the next one during a trim.
    std::uint64_t interval_at(std::uint64_t cycle) const {
        std::uint64_t rounds = 0;
        if (trim_every != 0 && cycle / interval_cycles >= trim_every) {
            rounds = cycle / end_of(trim_every);
            cycle %= end_of(trim_every);
        }
        return rounds * trim_every + (cycle - std::min(cycle, trim_cycles)) / interval_cycles;
    }
};

}  // namespace coinsim
