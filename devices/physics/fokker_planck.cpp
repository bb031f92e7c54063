#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/physics/fokker_planck.hpp>

namespace coinsim {
namespace {

constexpr std::size_t most_legendre_terms = 8000;

/// Row n of a matrix with five diagonals: its columns n − 2 to n + 2.
using Band = std::array<std::complex<double>, 5>;

/// Adds weight × P_n(z) to each sum.
void add_legendre(double z, double weight, std::vector<double>& sums) {
    double previous = 0;
    double present = weight;
    for (std::size_t index = 0; index < sums.size(); ++index) {
        sums[index] += present;
        const double share = static_cast<double>(index) / static_cast<double>(index + 1);
        previous = std::exchange(present, z * present + share * (z * present - previous));
    }
}

/// d⟨P_n⟩/dτ in terms of ⟨P_(n−2)⟩ to ⟨P_(n+2)⟩.
std::array<double, 5> moment_rates(double n, double barrier, const ReducedPulse& pulse) {
    const double c = n * (n + 1) / (2 * n + 1);
    const double below = c * pulse.anisotropy / (2 * n - 1);
    const double above = c * pulse.anisotropy / (2 * n + 3);
    return {below * (n - 1), -c * pulse.current,
            below * n - above * (n + 1) - n * (n + 1) / (2 * barrier), c * pulse.current,
            -above * (n + 2)};
}

/// Gaussian elimination in place. The diagonal is left inverted.
void factorise(std::vector<Band>& matrix) {
    for (std::size_t n = 0; n < matrix.size(); ++n) {
        matrix[n][2] = 1.0 / matrix[n][2];
        for (std::size_t down = 1; down <= 2 && n + down < matrix.size(); ++down) {
            Band& row = matrix[n + down];
            row[2 - down] *= matrix[n][2];
            row[3 - down] -= row[2 - down] * matrix[n][3];
            row[4 - down] -= row[2 - down] * matrix[n][4];
        }
    }
}

/// `x` has two zeros of margin at each end.
void solve_factorised(const std::vector<Band>& matrix, std::vector<std::complex<double>>& x) {
    for (std::size_t n = 0; n < matrix.size(); ++n) {
        x[n + 2] = x[n + 2] - matrix[n][0] * x[n] - matrix[n][1] * x[n + 1];
    }
    for (std::size_t n = matrix.size(); n-- > 0;) {
        x[n + 2] = (x[n + 2] - matrix[n][4] * x[n + 4] - matrix[n][3] * x[n + 3]) * matrix[n][2];
    }
}

/// Takes equal steps with the (1, 2) Padé form of the exponential, Re(r / (hA − pole)). It is of
/// third order, and damps the modes that are too fast for the step.
void evolve_moments(std::vector<double>& moments, double barrier, const ReducedPulse& pulse) {
    constexpr int steps = 96;
    constexpr std::complex pole{2.0, std::numbers::sqrt2};
    constexpr std::complex residue{2.0, -5 * std::numbers::sqrt2};
    std::vector<Band> matrix(moments.size());
    for (std::size_t n = 0; n < matrix.size(); ++n) {
        std::ranges::transform(moment_rates(static_cast<double>(n), barrier, pulse),
                               matrix[n].begin(),
                               [&](double rate) { return rate * pulse.duration / steps; });
        matrix[n][2] -= pole;
    }
    factorise(matrix);
    std::vector<std::complex<double>> x(moments.size() + 4);
    for (int step = 0; step < steps; ++step) {
        std::ranges::copy(moments, x.begin() + 2);
        solve_factorised(matrix, x);
        std::transform(x.begin() + 2, x.end() - 2, moments.begin(),
                       [&](std::complex<double> value) { return (residue * value).real(); });
    }
}

/// A peak that is pressed against a pole by a total force f has width 1/√(Δ f).
std::size_t legendre_terms(double barrier, double force) {
    const double terms = 10 * std::sqrt(barrier * force) + 30;
    if (terms > most_legendre_terms) {
        throw InputError(
            "the device's barrier of {:.4g} kT and its drive of {:.4g} times the critical one are "
            "too steep to solve. Lengthen the pulses, shrink the free layer, or lower "
            "device.reset_current_a, "
            "current_density_a_per_m2 or pulse_voltage_v.",
            barrier, force);
    }
    return static_cast<std::size_t>(terms);
}

/// A cubic through the four samples around `place`.
double interpolate_cubic(std::span<const double> samples, double place) {
    const double first = std::clamp(std::floor(place) - 1, 0.0, samples.size() - 4.0);
    const double t = place - first;
    const double* y = &samples[static_cast<std::size_t>(first)];
    return (t - 2) * (t - 3) * (3 * t * y[1] - (t - 1) * y[0]) / 6 +
           t * (t - 1) * ((t - 2) * y[3] - 3 * (t - 3) * y[2]) / 6;
}

}  // namespace

/// Simpson's rule in θ, out to where exp(−Δ sin²θ) vanishes.
FokkerPlanck FokkerPlanck::in_upper_well(double barrier) {
    constexpr int intervals = 512;
    const double widest = std::asin(std::min(1.0, 6 / std::sqrt(barrier)));
    std::vector<double> moments(legendre_terms(barrier, 1));
    for (int i = 1; i <= intervals; ++i) {
        const double theta = widest * i / intervals;
        const double sine = std::sin(theta);
        const double weight = i == intervals ? 1 : 2 + 2 * (i % 2);
        add_legendre(std::cos(theta), weight * sine * std::exp(-barrier * sine * sine), moments);
    }
    std::ranges::for_each(moments, [total = moments[0]](double& moment) { moment /= total; });
    return {barrier, std::move(moments)};
}

FokkerPlanck FokkerPlanck::on_equator(double barrier) {
    std::vector<double> moments(legendre_terms(barrier, 2));
    add_legendre(0, 1, moments);
    return {barrier, std::move(moments)};
}

double FokkerPlanck::mean_sine_squared() const {
    return 2 * (1 - moments_[2]) / 3;
}

/// (2n + 1) ∫ P_n dz over [−1, 0] is P_(n+1)(0) − P_(n−1)(0).
double FokkerPlanck::switched(const ReducedPulse& pulse) const {
    const double force = std::abs(pulse.current) + std::abs(pulse.anisotropy);
    std::vector<double> moments = moments_;
    moments.resize(std::max(moments.size(), legendre_terms(barrier_, force)));
    evolve_moments(moments, barrier_, pulse);
    std::vector<double> at_equator(moments.size() + 1);
    add_legendre(0, 1, at_equator);
    double probability = 0.5;
    for (std::size_t n = 1; n < moments.size(); n += 2) {
        probability += moments[n] * (at_equator[n + 1] - at_equator[n - 1]) / 2;
    }
    return std::clamp(probability, 0.0, 1.0);
}

double FokkerPlanck::current_for(double probability, double duration) const {
    const auto is_enough = [&](double current) {
        return switched({duration, current}) >= probability;
    };
    const bool is_negative = is_enough(0);
    double near = 0;
    double far = is_negative ? -0.5 : 0.5;
    while (is_enough(far) == is_negative) {
        near = std::exchange(far, 2 * far);
    }
    for (int halving = 0; halving < 16; ++halving) {
        const double middle = (near + far) / 2;
        (is_enough(middle) == is_negative ? near : far) = middle;
    }
    return (near + far) / 2;
}

SwitchingCurve FokkerPlanck::curve(double duration, double critical_current_a) const {
    constexpr std::size_t intervals = 48;
    const double lowest = current_for(curve_floor, duration);
    const double step = (current_for(1 - curve_floor, duration) - lowest) / intervals;
    std::array<double, intervals + 1> logits{};
    for (std::size_t i = 0; i <= intervals; ++i) {
        logits[i] = curve_logit(switched({duration, lowest + step * static_cast<double>(i)}));
    }
    return {lowest * critical_current_a, (lowest + step * intervals) * critical_current_a,
            [&](double current_a) {
                return interpolate_cubic(logits, (current_a / critical_current_a - lowest) / step);
            }};
}

}  // namespace coinsim
