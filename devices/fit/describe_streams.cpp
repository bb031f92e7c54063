#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/fit/describe.hpp>

namespace coinsim {
namespace {

/// The probability of cells that are set to `requested`, with Gaussian noise on their logit.
struct LogitNormal {
    double mean = 0;
    double variance = 0;

    LogitNormal(double requested, double sigma) {
        double weights = 0;
        for (int step = -160; step <= 160; ++step) {
            const double z = step / 20.0;
            const double weight = std::exp(-z * z / 2);
            const double change =
                requested / (requested + (1 - requested) * std::exp(-sigma * z)) - requested;
            weights += weight;
            mean += weight * change;
            variance += weight * change * change;
        }
        variance = variance / weights - std::pow(mean / weights, 2);
        mean = requested + mean / weights;
    }
};

/// By bisection, up to a σ at which cells are as good as stuck.
double logit_sigma(double requested, double variance) {
    double low = 0;
    double high = 20;
    for (int round = 0; round < 40; ++round) {
        const double middle = (low + high) / 2;
        (LogitNormal(requested, middle).variance < variance ? low : high) = middle;
    }
    return low;
}

void describe_drift(DeviceDraft& draft, const FittedDrift& drift, const Estimate& sigma,
                    double period_s) {
    draft.set(Finding::estimated("noise.drift.sigma", sigma, {true, "the Allan variance"}));
    draft.set(Finding::estimated(
        "noise.drift.time_constant_s",
        drift.time_constant_flips.mapped([&](double flips) { return flips * period_s; }),
        !draft.is_measured("period_s") ? Provenance::assumed("measured in flips; give --period-s")
        : !drift.resolved ? Provenance::assumed("as long as the record; record for longer")
                          : Provenance{true, "the Allan variance"}));
    if (!drift.resolved) {
        draft.warn(
            "The drift is as slow as the record is long. Its rate is measured, but its size "
            "and time constant may both be larger.");
    }
}

/// Variation and drift add up on the logit, so the two share one σ² as they share the variance.
/// Returns that σ.
double describe_logit_noise(DeviceDraft& draft, const StreamFit& fit, double requested,
                            double period_s) {
    const double spread = fit.spread && fit.spread->low > 0 ? fit.spread->value : 0;
    const double wander = fit.drift ? fit.drift->sd.value : 0;
    const auto beside = [&](double other) {
        return [=](double sd) {
            const double total = std::hypot(sd, other);
            return total > 0 ? logit_sigma(requested, total * total) * sd / total : 0;
        };
    };
    if (fit.spread) {
        const Estimate sigma = fit.spread->mapped(beside(wander));
        if (spread > 0) {
            draft.set(
                Finding::estimated("noise.variation.sigma", sigma, {true, "the streams' means"}));
        } else {
            draft.record(
                Finding::estimated("variation, left out", sigma, {true, "too small to show"}));
        }
    }
    if (fit.drift) {
        describe_drift(draft, *fit.drift, fit.drift->sd.mapped(beside(spread)), period_s);
    } else {
        draft.record(
            {"drift, left out", 0, Provenance::assumed("none shows in the Allan variance")});
    }
    return logit_sigma(requested, spread * spread + wander * wander);
}

void describe_stream_quality(DeviceDraft& draft, const StreamFit& fit) {
    if (draft.record_lack_of_fit("Allan variance", fit.lack_of_fit) < poor_fit_chance) {
        draft.warn(
            "One time constant does not explain the Allan variance. The drift may be 1/f "
            "(noise.drift.decades), or the device may have more than two states.");
    }
    // A chain's errors at different lags go together, so the worst lag stands for all.
    double worst = 0;
    for (const LagPoint& point : fit.lags) {
        worst = std::max(worst, std::abs(point.measured - point.fitted) / point.standard_error);
    }
    const auto lags = static_cast<double>(fit.lags.size());
    if (draft.record_lack_of_fit("autocorrelation, worst lag", {worst * worst, 1}) * lags <
        poor_fit_chance) {
        draft.warn(
            "The autocorrelation does not fall as a two-state chain's does. The device file "
            "matches lag 1 only; see the picture.");
    }
}

}  // namespace

double describe_period(DeviceDraft& draft, const FitRequest& request,
                       const Measurements& measured) {
    const double pulse_width_s = request.pulse_width_s.value_or(0);
    const double reset_and_write_s = 2 * request.pulse_width_s.value_or(assumed_pulse_width_s);
    Finding period = given_or_assumed("period_s", measured.period_s,
                                      measured.curves.empty() ? 1e-9 : reset_and_write_s);
    if (measured.period_s && !request.period_s) {
        period.from.source = "the column of times";
    }
    if (period.value < pulse_width_s) {
        throw InputError("--pulse-width-s is {:g}, which is longer than the period of {:g} s",
                         pulse_width_s, period.value);
    }
    draft.set(period);
    return period.value;
}

void describe_streams(DeviceDraft& draft, const FitRequest& request, const StreamFit& fit,
                      double period_s) {
    if (!fit.rho) {
        throw InputError(
            "no bitstream ever changes state, so there is no coin to fit. Check the "
            "threshold that made the bits.");
    }
    Finding requested = given_or_assumed("probability", request.probability, 0.5);
    requested.name = "requested probability";
    draft.record(requested);
    draft.record(Finding::estimated(
        "share of ones", fit.probability,
        {true, fmt::format("{:.0f} flips of {:.0f} device{}", fit.flips * fit.devices, fit.devices,
                           fit.devices > 1 ? "s" : "")}));
    const double sigma = describe_logit_noise(draft, fit, requested.value, period_s);
    const double centre = LogitNormal(requested.value, sigma).mean;
    draft.set(Finding::estimated("noise.offset.p",
                                 fit.probability.mapped([&](double p) { return p - centre; }),
                                 {true, "the share of ones, less the request"}));
    draft.set(Finding::estimated("noise.autocorrelation.rho",
                                 fit.rho->clamped(-0.999999, 0.9999999),
                                 {true, "the changes of state"}));
    describe_stream_quality(draft, fit);
}

}  // namespace coinsim
