#include <algorithm>
#include <vector>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/models/mcmc/lanes/lane.hpp>

namespace coinsim::mcmc {
namespace {

void add_to(BoundSum& total, const BoundSum& part) {
    total.finite += part.finite;
    total.zeros += part.zeros;
}

}  // namespace

std::unique_ptr<Lane> make_lane(const Posterior& posterior, const LaneFormat& format) {
    switch (format.arithmetic) {
        case Arithmetic::fixed_point:
            return make_fixed_lane(posterior, format.bits, format.bound);
        case Arithmetic::floating_point:
            return make_float_lane(posterior, format.bits, format.bound);
        default:
            return make_double_lane(posterior);
    }
}

BoundSum sum_over_runs(std::size_t points,
                       const std::function<BoundSum(std::size_t, std::size_t)>& sum_run) {
    constexpr std::size_t task_points = 32 * run_points;
    const auto sum_task = [&](std::size_t begin, std::size_t end) {
        BoundSum total;
        for (std::size_t first = begin; first < end; first += run_points) {
            add_to(total, sum_run(first, std::min(run_points, end - first)));
        }
        return total;
    };
    if (points <= task_points) {
        return sum_task(0, points);
    }
    std::vector<BoundSum> parts(ceil_div(points, task_points));
    parallel_runs(points, task_points, [&](std::size_t begin, std::size_t end) {
        parts[begin / task_points] = sum_task(begin, end);
    });
    BoundSum total;
    for (const BoundSum& part : parts) {
        add_to(total, part);
    }
    return total;
}

}  // namespace coinsim::mcmc
