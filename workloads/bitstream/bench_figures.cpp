#include <cmath>
#include <numeric>

#include <coinsim/workloads/bitstream/correlations.hpp>
#include <coinsim/workloads/bitstream/scores.hpp>
#include <coinsim/workloads/estimate.hpp>

namespace coinsim {
namespace {

void add_if_known(Outcome& outcome, Figure figure, const std::optional<Estimate>& estimate) {
    figure.value = estimate ? std::optional(estimate->value) : std::nullopt;
    add_estimate(outcome, figure, estimate ? Interval{estimate->low, estimate->high} : Interval{});
}

/// Rounding to b bits leaves a mean squared error of 4^−b / 12.
double bits_with_error(double mean_squared_error) {
    return std::max(-std::log2(12 * mean_squared_error) / 2, 0.0);
}

/// The error is that of each device's probability at each moment. The part that comes from
/// counting a finite number of flips is taken out, and two standard errors of it are the floor.
void add_effective_bits(Outcome& outcome, const BenchRecord& record) {
    const StreamFit& fit = record.fit;
    double error = 0;
    for (std::size_t device = 0; device < record.requested.size(); ++device) {
        error += std::pow(record.counts.streams[device].mean() - record.requested[device], 2);
    }
    const double counting = fit.model.chain.variance_of_mean(fit.flips);
    const double wander = fit.model.drift.variance * fit.model.drift.share_within(fit.flips);
    const double floor =
        std::max(2 * counting * std::sqrt(2 / fit.devices), std::pow(fit.flips, -2));
    outcome.figures.insert(
        outcome.figures.end(),
        {{"effective_bits",
          bits_with_error(std::max(error / fit.devices - counting + wander, floor)), "",
          "Width of a rounded probability with the same root-mean-square error", true},
         {"effective_bits_limit", bits_with_error(floor), "",
          "The most effective bits that this many flips can show"}});
}

void add_correlations(Outcome& outcome, const BenchRecord& record) {
    const std::vector<LagPoint>& lags = record.fit.lags;
    outcome.figures.insert(
        outcome.figures.end(),
        {{"autocorrelation", lags.empty() ? std::nullopt : std::optional(lags[0].measured), "",
          "Correlation of one device's consecutive bits", true},
         {"cross_correlation", pair_correlation(record.counts, record.counts.neighbours), "",
          "Correlation of neighbouring devices' bits", true},
         {"common_correlation", common_correlation(record.counts), "",
          "Correlation of bits, averaged over all pairs of devices"}});
}

void add_drift(Outcome& outcome, const BenchRecord& record) {
    const std::optional<FittedDrift>& drift = record.fit.drift;
    add_if_known(outcome,
                 {"drift_sd",
                  {},
                  "",
                  "Standard deviation of a device's wandering probability; empty if none shows"},
                 drift ? std::optional(drift->sd) : std::nullopt);
    const auto seconds = [&](double flips) { return flips * record.bit_interval_s; };
    add_if_known(
        outcome,
        {"drift_time_constant_s", {}, "s", "Time constant of drift, if the run outlasts it"},
        drift && drift->resolved ? std::optional(drift->time_constant_flips.mapped(seconds))
                                 : std::nullopt);
}

}  // namespace

void add_bench_figures(Outcome& outcome, const BenchRecord& record) {
    const StreamFit& fit = record.fit;
    outcome.figures.push_back(
        {"requested_probability",
         std::reduce(record.requested.begin(), record.requested.end()) / fit.devices, "",
         "Mean probability that the devices were asked for"});
    add_if_known(outcome, {"probability", {}, "", "Share of ones among all bits", true},
                 fit.probability);
    add_if_known(outcome,
                 {"probability_spread",
                  {},
                  "",
                  "Standard deviation of the error between devices, beyond that of counting"},
                 fit.spread);
    add_effective_bits(outcome, record);
    add_correlations(outcome, record);
    add_drift(outcome, record);
    outcome.figures.insert(
        outcome.figures.end(),
        {{"energy_per_bit_j", total_of(outcome.energy) / (fit.flips * fit.devices), "J",
          "Energy for each bit delivered", true},
         {"bit_rate_hz", fit.devices / record.bit_interval_s, "Hz",
          "Bits a second from the array"}});
}

}  // namespace coinsim
