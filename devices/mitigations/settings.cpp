#include <algorithm>
#include <cmath>

#include <coinsim/devices/mitigations/settings.hpp>

namespace coinsim {

void Trim::declare(Parameters& parameters) {
    parameters.add("flips", flips, "Flips of each cell for one measurement; null is no trim")
        .at_least(1)
        .at_most(1e8);
    parameters
        .add("interval_s", interval_s, "Working time between trims; null trims only at the start")
        .unit("s")
        .above(0)
        .only_if([this] { return flips.has_value(); }, "device.trim.flips is set");
}

std::optional<std::uint64_t> Trim::coins_between(double coin_interval_s) const {
    if (!flips || !interval_s) {
        return {};
    }
    return std::llround(std::clamp(*interval_s / coin_interval_s, 1.0, 0x1p60));
}

}  // namespace coinsim
