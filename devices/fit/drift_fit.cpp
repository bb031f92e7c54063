#include <cmath>

#include <boost/math/tools/minima.hpp>

#include <coinsim/devices/fit/drift_fit.hpp>

namespace coinsim {
namespace {

/// The model is trusted to 1%, however many pairs there are.
constexpr double most_degrees_of_freedom = 2e4;
/// Streams without drift gain this much deviance from it about once in 10^5.
constexpr double convincing_gain = 20;

struct DriftGuess {
    double log_variance = 0;
    double log_time_constant = 0;
    double deviance = 0;

    DecayingPart part() const {
        return {std::exp(log_variance), -std::expm1(-std::exp(-log_time_constant))};
    }
};

class AllanLikelihood {
public:
    explicit AllanLikelihood(std::span<const StreamCounts> streams) {
        double all_flips = 0;
        for (const StreamCounts& stream : streams) {
            all_flips += static_cast<double>(stream.flips());
        }
        for (const StreamCounts& stream : streams) {
            add(stream, static_cast<double>(stream.flips()) / all_flips);
        }
        std::erase_if(points_, [](const AllanPoint& point) {
            return !(point.measured > 0 && point.without_drift > 0);
        });
        for (AllanPoint& point : points_) {
            // Differences that hold few changes of state have heavy tails.
            const double tails = 1 + 1 / (point.block_flips * semivariance_);
            point.degrees_of_freedom =
                1 / (tails / point.degrees_of_freedom + 1 / most_degrees_of_freedom);
            const double pooled = model({}).chain.allan_variance(point.block_flips);
            unevenness_.push_back(pooled > 0 ? point.without_drift / pooled : 1);
        }
    }

    const std::vector<AllanPoint>& points() const { return points_; }
    double flips() const { return flips_; }

    StreamModel model(DecayingPart drift) const {
        return StreamModel::matching(variance_, semivariance_, flips_, drift);
    }

    double expected(const StreamModel& model, std::size_t index) const {
        const double block = points_[index].block_flips;
        return std::max(unevenness_[index] * model.chain.allan_variance(block) +
                            model.drift.allan_variance(block),
                        1e-100);
    }

    double deviance(DecayingPart drift) const {
        const StreamModel candidate = model(drift);
        double sum = 0;
        for (std::size_t index = 0; index < points_.size(); ++index) {
            const double ratio = points_[index].measured / expected(candidate, index);
            sum += points_[index].degrees_of_freedom * (ratio - 1 - std::log(ratio));
        }
        return sum;
    }

    DriftGuess best_at(double log_time_constant) const {
        const auto cost = [&](double log_variance) {
            return deviance(DriftGuess{log_variance, log_time_constant}.part());
        };
        const double most = std::log(std::min(2 * variance_, 0.25));
        const auto best =
            boost::math::tools::brent_find_minima(cost, most - std::log(flips_) - 4, most, 16);
        return {best.first, log_time_constant, best.second};
    }

private:
    /// A stream counts in proportion to its flips, and at each scale to its pairs.
    void add(const StreamCounts& stream, double share) {
        const auto flips = static_cast<double>(stream.flips());
        flips_ += share * flips;
        variance_ += share * stream.variance();
        semivariance_ += share * stream.semivariance(0);
        const auto own = StreamModel::matching(stream.variance(), stream.semivariance(0), flips);
        for (std::size_t scale = 0; stream.pairs(scale) > 0; ++scale) {
            const auto block = static_cast<double>(StreamCounts::block_flips(scale));
            AllanPoint& point = scale < points_.size() ? points_[scale] : points_.emplace_back();
            const auto pairs = static_cast<double>(stream.pairs(scale));
            const double weight = pairs / (point.pairs += pairs);
            point.block_flips = block;
            point.measured += weight * (stream.allan_variance(scale) - point.measured);
            point.without_drift += weight * (own.chain.allan_variance(block) - point.without_drift);
            point.degrees_of_freedom += stream.variance() > 0 ? pairs : 0;
        }
    }

    double flips_ = 0;
    double variance_ = 0;
    double semivariance_ = 0;
    std::vector<AllanPoint> points_;
    /// Devices that differ in ρ have more Allan variance than their mean would. That is not drift.
    std::vector<double> unevenness_;
};

/// Scans the logarithm of the time constant, since the deviance may have several dips.
DriftGuess likeliest_drift(const AllanLikelihood& likelihood, double shortest, double longest) {
    const int steps = static_cast<int>(std::ceil(longest - shortest));
    const double step = (longest - shortest) / steps;
    DriftGuess best = likelihood.best_at(shortest);
    for (int index = 1; index <= steps; ++index) {
        const DriftGuess guess = likelihood.best_at(shortest + index * step);
        best = guess.deviance < best.deviance ? guess : best;
    }
    const auto refined = boost::math::tools::brent_find_minima(
        [&](double log_time_constant) { return likelihood.best_at(log_time_constant).deviance; },
        std::max(best.log_time_constant - step, shortest),
        std::min(best.log_time_constant + step, longest), 12);
    return likelihood.best_at(refined.first);
}

/// The intervals come from the Fisher information of the two logarithms.
FittedDrift with_intervals(const AllanLikelihood& likelihood, const DriftGuess& best) {
    constexpr double step = 1e-3;
    const StreamModel model = likelihood.model(best.part());
    const StreamModel wider =
        likelihood.model(DriftGuess{best.log_variance + step, best.log_time_constant}.part());
    const StreamModel slower =
        likelihood.model(DriftGuess{best.log_variance, best.log_time_constant + step}.part());
    double vv = 0;
    double vt = 0;
    double tt = 0;
    for (std::size_t index = 0; index < likelihood.points().size(); ++index) {
        const double expected = likelihood.expected(model, index);
        const double by_variance = std::log(likelihood.expected(wider, index) / expected) / step;
        const double by_time = std::log(likelihood.expected(slower, index) / expected) / step;
        const double weight = likelihood.points()[index].degrees_of_freedom / 2;
        vv += weight * by_variance * by_variance;
        vt += weight * by_variance * by_time;
        tt += weight * by_time * by_time;
    }
    const double determinant = std::max(vv * tt - vt * vt, 1e-100);
    return {
        Estimate::from_log_error(std::sqrt(model.drift.variance), std::sqrt(tt / determinant) / 2)
            .clamped(0, 0.5),
        Estimate::from_log_error(std::exp(best.log_time_constant), std::sqrt(vv / determinant))};
}

}  // namespace

DriftFit fit_drift(std::span<const StreamCounts> streams) {
    const AllanLikelihood likelihood(streams);
    DriftFit fit{.model = likelihood.model({}), .allan = likelihood.points()};
    const auto points = static_cast<double>(fit.allan.size());
    fit.lack_of_fit = {likelihood.deviance({}), points};
    const double shortest = std::log(8 / std::min(fit.model.chain.decay, 0.5));
    const double longest = std::log(likelihood.flips());
    if (points >= 3 && shortest < longest && fit.lack_of_fit.deviance > convincing_gain) {
        const DriftGuess best = likeliest_drift(likelihood, shortest, longest);
        if (fit.lack_of_fit.deviance - best.deviance > convincing_gain) {
            fit.model = likelihood.model(best.part());
            fit.drift = with_intervals(likelihood, best);
            fit.drift->resolved = best.log_time_constant < longest - std::log(2.0);
            fit.lack_of_fit = {best.deviance, points - 2};
        }
    }
    for (std::size_t index = 0; index < fit.allan.size(); ++index) {
        fit.allan[index].fitted = likelihood.expected(fit.model, index);
    }
    return fit;
}

}  // namespace coinsim
