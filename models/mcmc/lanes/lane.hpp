// The arithmetic of the lanes that pass over every point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include <coinsim/models/mcmc/posterior.hpp>

namespace coinsim::mcmc {

enum class Arithmetic { fixed_point, floating_point, double_precision };

/// How far a lane lowers its estimate of a log likelihood.
enum class ErrorBound {
    margin,    ///< By a bound on the margin's error, point by point.
    absolute,  ///< By one bound on the likelihood's error, as published. Float lanes only.
    none,      ///< Not at all, so the result is no bound.
};

struct LaneFormat {
    Arithmetic arithmetic = Arithmetic::double_precision;
    int bits = 52;  ///< The word of a fixed-point lane, or the stored mantissa.
    ErrorBound bound = ErrorBound::margin;
};

inline constexpr int most_fixed_bits = 16;
inline constexpr int most_float_bits = 51;
/// The absolute bound holds while every |zⱼ| is within this.
inline constexpr double absolute_bound_reach = 10;

/// Σ bₙ, with the points whose bound on the likelihood is zero (bₙ = −∞) counted apart.
struct BoundSum {
    double finite = 0;
    std::size_t zeros = 0;
};

/// Gives bₙ(z) ≤ ℓₙ(z). Both functions see the very same values.
class Lane {
public:
    virtual ~Lane() = default;

    virtual BoundSum sum(std::span<const double> z) const = 0;
    virtual void bounds(std::span<const double> z, std::span<const std::uint32_t> points,
                        std::span<double> out) const = 0;
};

/// The lane refers to `posterior`, which must outlive it.
std::unique_ptr<Lane> make_lane(const Posterior& posterior, const LaneFormat& format);

std::unique_ptr<Lane> make_double_lane(const Posterior& posterior);
std::unique_ptr<Lane> make_float_lane(const Posterior& posterior, int bits, ErrorBound bound);
std::unique_ptr<Lane> make_fixed_lane(const Posterior& posterior, int bits, ErrorBound bound);

inline constexpr std::size_t run_points = 1024;

/// Adds `sum_run(first, count)` over runs of at most `run_points`, in an order that does not
/// depend on the threads.
BoundSum sum_over_runs(std::size_t points,
                       const std::function<BoundSum(std::size_t, std::size_t)>& sum_run);

/// Where column `column` of `point` lies in tiles[tile][column][point in tile].
constexpr std::size_t tile_index(std::size_t point, std::size_t column, std::size_t columns) {
    return (point / tile_points * columns + column) * tile_points + point % tile_points;
}

}  // namespace coinsim::mcmc
