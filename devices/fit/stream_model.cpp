#include <algorithm>
#include <cmath>

#include <coinsim/devices/fit/stream_model.hpp>

namespace coinsim {
namespace {

/// 1 − (1 − decay)^lag, exact for a small decay. A negative base needs a whole lag.
double decayed_share(double decay, double lag) {
    return decay < 1 ? -std::expm1(lag * std::log1p(-decay))
                     : 1 - std::pow(1 - decay, std::round(lag));
}

}  // namespace

double DecayingPart::semivariance(double lag) const {
    return variance * decayed_share(decay, lag);
}

double DecayingPart::share_within(double flips) const {
    if (flips * decay < 1e-3) {
        return decay * (flips - 1 / flips) / 3;
    }
    const double edge = 2 * (1 - decay) * decayed_share(decay, flips) / (flips * decay);
    return 1 - (2 - decay - edge) / (flips * decay);
}

double DecayingPart::allan_variance(double block_flips) const {
    return 2 * variance * (share_within(2 * block_flips) - share_within(block_flips));
}

StreamModel StreamModel::matching(double variance, double semivariance, double flips,
                                  DecayingPart drift) {
    const double seen = variance - drift.variance * drift.share_within(flips);
    const double fast = semivariance - drift.semivariance(1);
    if (seen <= 0 || fast <= 0) {
        return {{}, drift};
    }
    DecayingPart chain{seen, std::min(fast / seen, 2.0)};
    for (int round = 0; round < 2; ++round) {
        chain.variance = std::min(seen / chain.share_within(flips), 0.25);
        chain.decay = std::min(fast / chain.variance, 2.0);
    }
    return {chain, drift};
}

}  // namespace coinsim
