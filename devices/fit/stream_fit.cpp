#include <cmath>
#include <functional>

#include <coinsim/core/statistics.hpp>
#include <coinsim/devices/fit/stream_fit.hpp>

namespace coinsim {
namespace {

template <class Statistic>
double mean_over_streams(std::span<const StreamCounts> streams, Statistic statistic) {
    double sum = 0;
    for (const StreamCounts& stream : streams) {
        sum += std::invoke(statistic, stream);
    }
    return sum / static_cast<double>(streams.size());
}

/// The variance between the devices' errors.
double variance_between(std::span<const StreamCounts> streams, std::span<const double> requested) {
    const auto error = [&](const StreamCounts& stream) {
        return stream.mean() - (requested.empty() ? 0 : requested[&stream - streams.data()]);
    };
    const double mean = mean_over_streams(streams, error);
    const auto square = [&](const StreamCounts& stream) {
        return std::pow(error(stream) - mean, 2);
    };
    return mean_over_streams(streams, square) / (1 - 1 / static_cast<double>(streams.size()));
}

Estimate spread_estimate(double between, double sampling, double devices) {
    const double freedom = devices - 1;
    const Estimate total{between, between * freedom / chi_squared_quantile(0.975, freedom),
                         between * freedom / chi_squared_quantile(0.025, freedom)};
    return total
        .mapped([&](double variance) { return std::sqrt(std::max(variance - sampling, 0.0)); })
        .clamped(0, 0.5);
}

/// ρ = 1 − a − c, where a = P(0→1) and c = P(1→0) are each a binomial share.
Estimate rho_estimate(const StreamFit& fit) {
    const double p = fit.probability.value;
    const DecayingPart& chain = fit.model.chain;
    const double up = std::min(p * chain.decay, 1.0);
    const double down = std::min((1 - p) * chain.decay, 1.0);
    const double counting =
        (up * (1 - up) / (1 - p) + down * (1 - down) / p) / fit.flips / fit.devices;
    return Estimate::from_error(chain.correlation(), std::sqrt(counting)).clamped(-1, 1);
}

std::vector<LagPoint> lag_points(std::span<const StreamCounts> streams, const StreamFit& fit) {
    const double variance = fit.model.chain.variance +
                            fit.model.drift.variance * fit.model.drift.share_within(fit.flips);
    // Bartlett's variance for a chain, at a lag beyond its memory.
    const double rho_squared =
        std::min(std::pow(fit.model.chain.correlation(), 2), 1 - 1 / fit.flips);
    const double error = std::sqrt((1 + rho_squared) / (1 - rho_squared) / fit.flips / fit.devices);
    std::vector<LagPoint> points;
    for (std::size_t index = 0; index < measured_lags.size() && measured_lags[index] < fit.flips;
         ++index) {
        const double lag = measured_lags[index];
        const double measured = mean_over_streams(streams, [&](const StreamCounts& stream) {
            return stream.semivariance(index) * stream.flips() / fit.flips;
        });
        points.push_back({lag, std::max(1 - measured / variance, -1.0), std::min(error, 1.0),
                          1 - fit.model.semivariance(lag) / variance});
    }
    return points;
}

}  // namespace

StreamFit fit_streams(std::span<const StreamCounts> streams, std::span<const double> requested,
                      double common_correlation) {
    StreamFit fit{fit_drift(streams), mean_over_streams(streams, &StreamCounts::flips),
                  static_cast<double>(streams.size())};
    const double mean = mean_over_streams(streams, &StreamCounts::mean);
    const double sampling = mean_over_streams(streams, [&](const StreamCounts& stream) {
        return std::max(fit.model.variance_of_mean(static_cast<double>(stream.flips())), 0.0);
    });
    const double between = fit.devices > 1 ? variance_between(streams, requested) : 0;
    const double shared = (fit.devices - 1) * std::max(common_correlation, 0.0) * sampling;
    fit.probability =
        Estimate::from_error(mean, std::sqrt((std::max(between, sampling) + shared) / fit.devices));
    if (mean == 0 || mean == 1) {
        // No event in n trials leaves a chance of up to −ln(0.025)/n.
        const double unseen = -std::log(0.025) / (fit.flips * fit.devices);
        fit.probability = {mean, mean - unseen, mean + unseen};
    }
    fit.probability = fit.probability.clamped(0, 1);
    if (fit.devices > 1) {
        fit.spread = spread_estimate(between, sampling, fit.devices);
    }
    if (fit.model.chain.variance > 0) {
        fit.rho = rho_estimate(fit);
        fit.lags = lag_points(streams, fit);
    }
    return fit;
}

}  // namespace coinsim
