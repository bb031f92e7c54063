// A lane that stores each margin Aₙ at the origin and computes only its change, in integers.
// With xₙⱼ ≈ cⱼXₙⱼ and dⱼ = cⱼzⱼ ≈ s·eⱼ, the estimate Aₙ + s·Xₙ·e is off by at most
// δₙ = ½‖d‖₁ + ½s‖Xₙ‖₁ + half a step of the margin's grid.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/models/mcmc/lanes/fixed_kernel.hpp>
#include <coinsim/models/mcmc/lanes/lane.hpp>

namespace coinsim::mcmc {
namespace {

/// One position, as the lanes see it. The names are those of FixedPass.
struct FixedPosition {
    std::vector<std::int16_t> steps;
    int left = 0;
    int right = 0;
    double slack = 0;
    double largest_step = 0;
    double left_factor = std::ldexp(1.0, left);
    double right_factor = std::ldexp(1.0, -right);
};

class FixedLane : public Lane {
public:
    FixedLane(const Posterior& posterior, int bits, ErrorBound bound)
        : table_(*posterior.likelihood, TableGrids::for_points(posterior.points())),
          bounded_(bound != ErrorBound::none),
          even_(posterior.continuous()),
          largest_word_(std::ldexp(1.0, bits - 1) - 1),
          pairs_(ceil_div(posterior.parameters(), 2)),
          tiles_(storage_.reserve(round_up(posterior.points(), tile_points) * pairs_ * 2)),
          scales_(posterior.parameters()) {
        for (std::size_t n = 0; n < posterior.points(); ++n) {
            std::ranges::transform(posterior.row(n), scales_, scales_.begin(), [&](auto x, auto c) {
                return std::max(c, std::abs(x) / largest_word_);
            });
        }
        const std::vector<double> at_origin(posterior.parameters());
        for (std::size_t n = 0; n < posterior.points(); ++n) {
            store(posterior.row(n), posterior.margin(n, at_origin));
        }
        // Without these floors the gap would shrink near the origin, and the chain stick there.
        least_distance_ = 2 * std::reduce(scales_.begin(), scales_.end());
        least_exponent_ = std::lround(std::log2(4 * std::ranges::max(scales_) / largest_word_));
    }

    BoundSum sum(std::span<const double> z) const override {
        const FixedPosition position = quantise(z);
        BoundSum total = sum_over_runs(centres_.size(), [this, &position](auto first, auto count) {
            return BoundSum{sum_run(position, first, count)};
        });
        total.finite = std::ldexp(total.finite, -table_.grids().value_bits);
        return total;
    }

    void bounds(std::span<const double> z, std::span<const std::uint32_t> points,
                std::span<double> out) const override {
        const FixedPosition position = quantise(z);
        const double grid = std::ldexp(1.0, -table_.grids().value_bits);
        std::ranges::transform(points, out.begin(),
                               [&](std::uint32_t n) { return grid * bound(position, n); });
    }

private:
    std::int16_t& word(std::size_t point, std::size_t column) const {
        return tiles_[2 * tile_index(point, column / 2, pairs_) + column % 2];
    }

    void store(std::span<const double> row, double margin) {
        std::int32_t norm = 0;
        for (std::size_t j = 0; j < row.size(); ++j) {
            const auto value = scales_[j] > 0 ? std::lrint(row[j] / scales_[j]) : 0;
            word(centres_.size(), j) = static_cast<std::int16_t>(value);
            norm += std::abs(value);
        }
        const double centre = std::rint(std::ldexp(margin, table_.grids().margin_bits));
        centres_.push_back(centre);
        centres_fit_ = centres_fit_ && std::abs(centre) < 0x1p30;
        narrow_centres_.push_back(centres_fit_ ? static_cast<std::int32_t>(centre) : 0);
        norms_.push_back(bounded_ ? norm : 0);
        largest_norm_ = std::max<double>(largest_norm_, norm);
    }

    FixedPosition quantise(std::span<const double> z) const {
        double distance = 0;
        double farthest = 0;
        for (std::size_t j = 0; j < z.size(); ++j) {
            distance += std::abs(scales_[j] * z[j]);
            farthest = std::max(farthest, std::abs(scales_[j] * z[j]));
        }
        int exponent = least_exponent_;
        double per_step = std::ldexp(1.0, -exponent);
        for (; farthest * per_step > largest_word_; per_step /= 2) {
            ++exponent;
        }
        const int margin_bits = table_.grids().margin_bits;
        const int shift = exponent - 1 + margin_bits;
        FixedPosition position{std::vector<std::int16_t>(2 * pairs_), std::max(shift, 0),
                               std::max(-shift, 0), 0, std::ceil(farthest * per_step)};
        for (std::size_t j = 0; j < z.size(); ++j) {
            position.steps[j] = static_cast<std::int16_t>(std::lrint(scales_[j] * z[j] * per_step));
        }
        const double error = std::ldexp(std::max(distance, least_distance_), margin_bits - 1) + 0.5;
        position.slack =
            std::ceil(std::ldexp(bounded_ ? error * (1 + 0x1p-20) : -0.5, position.right));
        return position;
    }

    /// Every number here is a whole one, and exact in a double.
    double bound(const FixedPosition& position, std::size_t point) const {
        std::int64_t dot = 0;
        for (std::size_t j = 0; j < scales_.size(); ++j) {
            dot += word(point, j) * position.steps[j];
        }
        const auto lowered = [&](double sign) {
            const double change = sign * 2 * static_cast<double>(dot) - norms_[point];
            const double shifted = change * position.left_factor - position.slack;
            return sign * centres_[point] + std::floor(shifted * position.right_factor);
        };
        return table_(even_ ? std::min(lowered(1), lowered(-1)) : lowered(1));
    }

    bool fits_kernel(const FixedPosition& position) const {
        const double change = largest_norm_ * (2 * position.largest_step + 1);
        const double widest = change * position.left_factor + std::abs(position.slack);
        return centres_fit_ && position.right < 31 &&
               widest < (position.right > 0 ? 0x1p31 : 0x1p30);
    }

    double sum_run(const FixedPosition& position, std::size_t first, std::size_t count) const {
        const std::size_t fast = fits_kernel(position) ? count - count % tile_points : 0;
        std::vector<std::uint32_t> left_out;
        double sum = 0;
        if (fast > 0) {
            const FixedPass pass{tiles_,
                                 narrow_centres_.data(),
                                 norms_.data(),
                                 position.steps,
                                 position.left,
                                 position.right,
                                 static_cast<std::int32_t>(position.slack),
                                 even_};
            sum = static_cast<double>(sum_fixed_bounds(pass, table_, first, fast, left_out));
        }
        for (const std::uint32_t point : left_out) {
            sum += bound(position, point);
        }
        for (std::size_t point = first + fast; point < first + count; ++point) {
            sum += bound(position, point);
        }
        return sum;
    }

    DensityTable table_;
    bool bounded_;
    bool even_;
    double largest_word_;
    std::size_t pairs_;
    Scratch<std::int16_t> storage_;
    std::int16_t* tiles_;
    std::vector<double> scales_;
    std::vector<double> centres_;
    std::vector<std::int32_t> narrow_centres_;
    std::vector<std::int32_t> norms_;
    bool centres_fit_ = true;
    double largest_norm_ = 0;
    double least_distance_ = 0;
    int least_exponent_ = 0;  ///< Of s, a power of two.
};

}  // namespace

std::unique_ptr<Lane> make_fixed_lane(const Posterior& posterior, int bits, ErrorBound bound) {
    return std::make_unique<FixedLane>(posterior, bits, bound);
}

}  // namespace coinsim::mcmc
