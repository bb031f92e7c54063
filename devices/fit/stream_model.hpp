// The second-order model of a bitstream: a two-state chain whose probability wanders.
//
// Its autocovariance at lag k is a ρ^k + v exp(−k/τ), where v is the variance of the wandering
// probability and a + v = p (1 − p). Time is counted in flips.
#pragma once

namespace coinsim {

/// A part of the stream whose autocovariance is variance × (1 − decay)^lag.
struct DecayingPart {
    double variance = 0;
    double decay = 1;

    double correlation() const { return 1 - decay; }
    double semivariance(double lag) const;
    /// The share of the variance that shows within `flips` flips, about their own mean.
    double share_within(double flips) const;
    double variance_of_mean(double flips) const { return variance * (1 - share_within(flips)); }
    double allan_variance(double block_flips) const;
};

struct StreamModel {
    DecayingPart chain;
    DecayingPart drift;

    /// The chain that, beside `drift`, gives `flips` flips this variance about their mean and
    /// this semivariance at lag 1.
    static StreamModel matching(double variance, double semivariance, double flips,
                                DecayingPart drift = {});

    double semivariance(double lag) const {
        return chain.semivariance(lag) + drift.semivariance(lag);
    }
    double variance_of_mean(double flips) const {
        return chain.variance_of_mean(flips) + drift.variance_of_mean(flips);
    }
};

}  // namespace coinsim
