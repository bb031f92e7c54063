// A lane that computes in a narrow float. With u its unit roundoff and k = 3 + ⌈log₂D⌉ roundings
// on any path, the margin is off by at most γ‖θ‖₂‖x‖₂, where γ = ku/(1 − ku).
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/lanes/float_kernel.hpp>
#include <coinsim/models/mcmc/lanes/lane.hpp>

namespace coinsim::mcmc {
namespace {

/// Covers the rounding of the double-precision values that a bound is held against.
constexpr double double_slack = 0x1p-44;

double length_of(std::span<const double> vector) {
    return std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
}

double steepest_density_slope(const Likelihood& likelihood) {
    constexpr double step = 1.0 / 256;
    double steepest = 0;
    for (int i = -4096; i < 4096; ++i) {
        const double rise = std::exp(likelihood.log_density((i + 1) * step)) -
                            std::exp(likelihood.log_density(i * step));
        steepest = std::max(steepest, std::abs(rise) / step);
    }
    return steepest * (1 + step);
}

class FloatLane : public Lane {
public:
    FloatLane(const Posterior& posterior, int bits, ErrorBound bound)
        : posterior_(posterior),
          format_{bits},
          bound_(bound),
          columns_(posterior.parameters() + 1),
          tiles_(round_up(posterior.points(), tile_points) * columns_) {
        for (std::size_t n = 0; n < posterior.points(); ++n) {
            store(n);
        }
        if (bound != ErrorBound::none) {
            gamma_ = error_factor();
        }
        if (bound == ErrorBound::absolute) {
            epsilon_ = absolute_error();
        }
        if (std::max(longest_row_, 1.0) * (length_of(posterior.origin) + 0x1p32) > 0x1p62) {
            throw InputError(
                "workload.lane is \"float\", but the data could overflow its 8-bit exponent. "
                "Remove extreme rows, or use the fixed lane.");
        }
    }

    BoundSum sum(std::span<const double> z) const override {
        std::vector<double> theta;
        const FloatPass pass = prepare(z, theta);
        return sum_over_runs(posterior_.points(), [this, &pass](auto first, auto count) {
            std::array<double, run_points> values;
            evaluate(&tiles_[first * columns_], pass,
                     {values.data(), round_up(count, tile_points)});
            const auto end = std::remove(values.begin(), values.begin() + count, -HUGE_VAL);
            return BoundSum{std::reduce(values.begin(), end),
                            static_cast<std::size_t>(values.begin() + count - end)};
        });
    }

    void bounds(std::span<const double> z, std::span<const std::uint32_t> points,
                std::span<double> out) const override {
        std::vector<double> theta;
        const FloatPass pass = prepare(z, theta);
        std::vector<double> tile(tile_points * columns_);
        std::array<double, tile_points> values{};
        for (std::size_t first = 0; first < points.size(); first += tile_points) {
            const std::size_t count = std::min(tile_points, points.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                for (std::size_t j = 0; j < columns_; ++j) {
                    tile[j * tile_points + i] = tiles_[tile_index(points[first + i], j, columns_)];
                }
            }
            evaluate(tile.data(), pass, values);
            std::copy_n(values.begin(), count, &out[first]);
        }
    }

private:
    void store(std::size_t point) {
        const std::span<const double> row = posterior_.row(point);
        for (std::size_t j = 0; j < row.size(); ++j) {
            tiles_[tile_index(point, j, columns_)] = format_.nearest(row[j]);
        }
        const double length = format_.up(length_of(row));
        tiles_[tile_index(point, row.size(), columns_)] = length;
        longest_row_ = std::max(longest_row_, length);
    }

    double error_factor() const {
        const std::uint64_t roundings = 3 + ceil_log2(posterior_.parameters());
        const double growth = static_cast<double>(roundings) * format_.unit_roundoff();
        if (growth >= 1) {
            throw InputError(
                "workload.precision_bits is {}, too few to bound a float lane's error with {} "
                "parameters. Use at least {}.",
                format_.mantissa_bits, posterior_.parameters(), ceil_log2(roundings + 1) - 1);
        }
        return format_.up(growth / (1 - growth));
    }

    /// ε = (the density's steepest slope) × γ × maxₙ Σ|xₙⱼ|Rⱼ + 2u, for |θⱼ| ≤ Rⱼ.
    double absolute_error() const {
        double widest = 0;
        for (std::size_t n = 0; n < posterior_.points(); ++n) {
            double reach = 0;
            for (std::size_t j = 0; j < posterior_.parameters(); ++j) {
                reach += std::abs(posterior_.row(n)[j]) *
                         (std::abs(posterior_.origin[j]) + absolute_bound_reach);
            }
            widest = std::max(widest, reach);
        }
        const double slope = steepest_density_slope(*posterior_.likelihood);
        return format_.up(slope * (gamma_ + double_slack) * widest + 2 * format_.unit_roundoff() +
                          double_slack);
    }

    /// Underflow adds at most 2η(‖θ‖₁ + ‖x‖₁ + 2D), and ‖v‖₁ ≤ D‖v‖₂.
    FloatPass prepare(std::span<const double> z, std::vector<double>& theta) const {
        theta.resize(z.size());
        std::ranges::transform(z, posterior_.origin, theta.begin(), std::plus());
        const double length = format_.up(length_of(theta));
        std::ranges::transform(theta, theta.begin(), [&](double v) { return format_.nearest(v); });
        FloatPass pass{.format = format_, .theta = theta, .even = posterior_.continuous()};
        if (bound_ == ErrorBound::margin) {
            pass.error_per_norm = format_.up((gamma_ + double_slack) * length);
            pass.error_floor =
                format_.up(2 * FloatFormat::smallest_normal * static_cast<double>(z.size()) *
                           (length + longest_row_ + 2));
        }
        return pass;
    }

    void evaluate(const double* tiles, const FloatPass& pass, std::span<double> values) const {
        float_margins(tiles, pass, values);
        posterior_.likelihood->to_log_densities(values);
        if (bound_ == ErrorBound::margin) {
            lower_log_densities(format_, 1 + 4 * format_.unit_roundoff() + double_slack,
                                FloatFormat::smallest_normal, values);
        } else if (bound_ == ErrorBound::absolute) {
            lower_densities(format_, epsilon_, values);
        } else {
            lower_log_densities(format_, 1, 0, values);
        }
    }

    const Posterior& posterior_;
    FloatFormat format_;
    ErrorBound bound_;
    std::size_t columns_;
    std::vector<double> tiles_;
    double longest_row_ = 0;
    double gamma_ = 0;
    double epsilon_ = 0;
};

}  // namespace

std::unique_ptr<Lane> make_float_lane(const Posterior& posterior, int bits, ErrorBound bound) {
    return std::make_unique<FloatLane>(posterior, bits, bound);
}

}  // namespace coinsim::mcmc
