// The baseline's lane: its "bound" is the log likelihood itself.
#include <algorithm>
#include <array>
#include <vector>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/models/mcmc/lanes/float_kernel.hpp>
#include <coinsim/models/mcmc/lanes/lane.hpp>

namespace coinsim::mcmc {
namespace {

class DoubleLane : public Lane {
public:
    explicit DoubleLane(const Posterior& posterior)
        : posterior_(posterior),
          tiles_(storage_.reserve(round_up(posterior.points(), 4 * tile_points) *
                                  posterior.parameters())) {
        for (std::size_t n = 0; n < posterior.points(); ++n) {
            for (std::size_t j = 0; j < posterior.parameters(); ++j) {
                tiles_[tile_index(n, j, posterior.parameters())] = posterior.row(n)[j];
            }
        }
    }

    BoundSum sum(std::span<const double> z) const override {
        std::vector<double> theta(z.size());
        std::ranges::transform(z, posterior_.origin, theta.begin(), std::plus());
        return sum_over_runs(posterior_.points(), [this, &theta](auto first, auto count) {
            return BoundSum{sum_run(theta, first, count)};
        });
    }

    void bounds(std::span<const double> z, std::span<const std::uint32_t> points,
                std::span<double> out) const override {
        std::ranges::transform(points, out.begin(),
                               [&](std::uint32_t n) { return posterior_.log_likelihood(n, z); });
    }

private:
    double sum_run(std::span<const double> theta, std::size_t first, std::size_t count) const {
        std::array<double, run_points> margins;
        double_margins(tiles_ + first * theta.size(), theta,
                       std::span(margins).first(round_up(count, 4 * tile_points)));
        const std::size_t whole = count - count % tile_points;
        double sum = posterior_.likelihood->sum_log_densities(std::span(margins).first(whole));
        for (std::size_t n = whole; n < count; ++n) {
            sum += posterior_.likelihood->log_density(margins[n]);
        }
        return sum;
    }

    const Posterior& posterior_;
    Scratch<double> storage_;
    double* tiles_;
};

}  // namespace

std::unique_ptr<Lane> make_double_lane(const Posterior& posterior) {
    return std::make_unique<DoubleLane>(posterior);
}

}  // namespace coinsim::mcmc
