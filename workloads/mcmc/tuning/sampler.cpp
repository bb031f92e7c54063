#include <algorithm>
#include <cmath>
#include <vector>

#include <coinsim/core/error.hpp>
#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/mcmc/tuning/sampler.hpp>

namespace coinsim::mcmc {
namespace {

constexpr double most_bright_points = 10;

/// A point is bright with probability 1 − B/L. Averages it over standard normal positions, and
/// over the points or an even sample of them.
double expected_bright_points(const Posterior& posterior, const Lane& lane) {
    constexpr int positions = 8;
    std::vector<std::uint32_t> points(std::min<std::size_t>(posterior.points(), 4096));
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = i * posterior.points() / points.size();
    }
    std::vector<float> normals(posterior.parameters());
    std::vector<double> bounds(points.size());
    double sum = 0;
    for (int position = 0; position < positions; ++position) {
        RandomStream().gaussians(position, 0, normals);
        const std::vector<double> z(normals.begin(), normals.end());
        lane.bounds(z, points, bounds);
        for (std::size_t i = 0; i < points.size(); ++i) {
            sum -= std::expm1(bounds[i] - posterior.log_likelihood(points[i], z));
        }
    }
    return sum / positions * static_cast<double>(posterior.points()) /
           static_cast<double>(points.size());
}

/// The smallest power of two at or above the bright fraction, from 2^−11 to ½.
double nomination_rate_for(double bright_fraction) {
    return std::exp2(std::ceil(std::log2(std::clamp(bright_fraction, 0x1p-11, 0.5))));
}

Sampler with_lane(Design design, const Posterior& posterior) {
    std::unique_ptr<Lane> lane = make_lane(posterior, design.lane);
    if (design.corrected()) {
        design.expected_bright_points = expected_bright_points(posterior, *lane);
        design.nomination_rate = nomination_rate_for(design.expected_bright_points /
                                                     static_cast<double>(posterior.points()));
    }
    return {design, std::move(lane)};
}

}  // namespace

void SamplerKeys::declare(Parameters& parameters) {
    const auto low_precision = [this] { return sampler != Kind::double_precision; };
    parameters.choice("sampler", sampler, {"firefly", "double", "naive"},
                      "Low precision made exact, double precision, or low precision uncorrected");
    parameters.choice("lane", lane, {"fixed", "float"}, "The low-precision arithmetic")
        .only_if(low_precision, "workload.sampler is firefly or naive");
    parameters
        .choice("bound", bound, {"margin", "absolute"},
                "Bounds the error of each point's margin, or of any likelihood, as published")
        .only_if([this] { return sampler == Kind::firefly && lane == Arithmetic::floating_point; },
                 "workload.sampler is firefly and workload.lane is float");
    parameters
        .add("precision_bits", precision_bits,
             "A fixed lane's word, up to 16, or a float lane's stored mantissa; null is 10 or 12, "
             "and more if too many points would be bright")
        .at_least(2)
        .at_most(most_float_bits)
        .only_if(low_precision, "workload.sampler is firefly or naive");
    parameters
        .add("screening_steps", screening_steps,
             "Cheap steps that make up one proposal; null is 16, or 0 for the double sampler")
        .at_least(0)
        .at_most(4096);
    parameters
        .add("uniform_bits", uniform_bits,
             "Accept tests use a uniform number of only this many bits; null is exact")
        .at_least(1)
        .at_most(32);
    parameters.then([this] {
        const LaneFormat format = outline().lane;
        if (format.arithmetic == Arithmetic::fixed_point && format.bits > most_fixed_bits) {
            throw InputError(
                "workload.precision_bits is {}, but a fixed lane has at most {}. Lower it, or set "
                "workload.lane to \"float\".",
                format.bits, most_fixed_bits);
        }
    });
}

Design SamplerKeys::outline() const {
    if (sampler == Kind::double_precision) {
        return {.screening_steps = screening_steps.value_or(0), .uniform_bits = uniform_bits};
    }
    const bool fixed = lane == Arithmetic::fixed_point;
    const ErrorBound kept = fixed ? ErrorBound::margin : bound;
    return {.lane = {lane, precision_bits.value_or(fixed ? 10 : 12),
                     sampler == Kind::naive ? ErrorBound::none : kept},
            .screening_steps = screening_steps.value_or(default_screening_steps),
            .uniform_bits = uniform_bits};
}

Sampler build_sampler(const SamplerKeys& keys, const Posterior& posterior, const StepSizes& steps) {
    Design design = keys.outline();
    design.lattice = double_design(steps, design.screening_steps).lattice;
    if (design.lane.bound == ErrorBound::absolute) {
        design.lattice.limit = static_cast<std::int64_t>(
            std::min<double>(absolute_bound_reach / design.lattice.spacing, design.lattice.limit));
    }
    const int most_bits = keys.lane == Arithmetic::fixed_point ? most_fixed_bits : most_float_bits;
    Sampler sampler = with_lane(design, posterior);
    while (!keys.precision_bits && design.lane.bits < most_bits &&
           sampler.design.expected_bright_points > most_bright_points) {
        ++design.lane.bits;
        Sampler wider = with_lane(design, posterior);
        const double kept =
            wider.design.expected_bright_points / sampler.design.expected_bright_points;
        if (kept > 0.85 && wider.design.expected_bright_points < 4 * most_bright_points) {
            break;  // What is left comes from the table.
        }
        sampler = std::move(wider);
    }
    return sampler;
}

}  // namespace coinsim::mcmc
