#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/floorplan.hpp>

namespace coinsim::mcmc {
namespace {

/// The plan with one of each unit that the design needs.
Floorplan least_plan(const FloorplanRequest& request) {
    const Design& design = request.design;
    const Latencies& latencies = request.hardware.latencies;
    const std::uint64_t steps = design.screening_steps;
    const std::uint64_t parameters = request.size.parameters;
    Floorplan plan{.size = request.size,
                   .pass_lane = pass_lane(design.lane, request.size, latencies),
                   .correction_lane = correction_lane(design.lane, request.size, latencies),
                   .correction_lanes = design.corrected() ? 1U : 0U,
                   .screening_units = steps > 0 ? 1U : 0U,
                   .screening_issue_cycles = steps * parameters,
                   .screening_latency_cycles = steps * (parameters + latencies.screening_cycles),
                   .accept_cycles = latencies.accept_cycles};
    if (request.hardware.limit_bandwidth) {
        plan.bits_per_cycle = 64 * parameters * request.hardware.double_lanes;
    }
    return plan;
}

std::uint64_t chains_in_flight(const FloorplanRequest& request) {
    return request.hardware.interleave ? request.chains : 1;
}

/// Ranks plans. The cycles of a run come from the timeline.
double expected_cycles(const Floorplan& plan, const FloorplanRequest& request) {
    const auto per = [](auto work, std::uint64_t units) {
        return units == 0 ? 0 : static_cast<double>(work) / static_cast<double>(units);
    };
    const double nominees = request.design.nomination_rate * static_cast<double>(plan.size.points);
    const double pass = per(plan.size.points, plan.pass_lanes);
    const double correction =
        per(request.design.expected_bright_points + 2 * nominees, plan.correction_lanes);
    const double latency =
        static_cast<double>(plan.screening_latency_cycles + plan.accept_cycles) +
        std::max(pass + static_cast<double>(plan.pass_lane.depth_cycles),
                 correction + static_cast<double>(plan.correction_lane.depth_cycles));
    return std::max({pass, correction, per(plan.screening_issue_cycles, plan.screening_units),
                     per(latency, chains_in_flight(request))});
}

/// Gives the pass lanes what area is left, and returns whether any fit.
bool fill_with_pass_lanes(Floorplan& plan, const FloorplanRequest& request) {
    const auto area = [&](std::uint64_t count, const Circuit& circuit) {
        return static_cast<double>(count) * circuit.area_m2(request.technology);
    };
    const Circuit baseline = pass_lane({}, plan.size, request.hardware.latencies).circuit;
    const double left = area(request.hardware.double_lanes, baseline) -
                        request.coin_supply_area_m2 -
                        area(plan.correction_lanes, plan.correction_lane.circuit) -
                        area(plan.screening_units, screening_circuit(plan.size));
    const double lanes = std::floor(left / area(1, plan.pass_lane.circuit));
    if (!(lanes >= 1)) {
        return false;
    }
    plan.pass_lanes = static_cast<std::uint64_t>(std::min<double>(lanes, plan.size.points));
    return true;
}

Floorplan plan_double_sampler(const FloorplanRequest& request) {
    Floorplan plan = least_plan(request);
    plan.pass_lanes = request.hardware.double_lanes;
    const std::uint64_t pass_cycles = ceil_div(plan.size.points, plan.pass_lanes);
    plan.screening_units =
        std::min(ceil_div(plan.screening_issue_cycles, pass_cycles), chains_in_flight(request));
    return plan;
}

}  // namespace

Floorplan plan_floor(const FloorplanRequest& request) {
    if (!request.design.low_precision()) {
        return plan_double_sampler(request);
    }
    const Floorplan least = least_plan(request);
    Floorplan best = least;
    if (!fill_with_pass_lanes(best, request)) {
        throw InputError(
            "hardware.double_lanes is {}, and that area cannot hold the sampler's lanes and a "
            "supply of {} coins. Raise hardware.double_lanes, or lower hardware.coins, "
            "hardware.fifo_bits or workload.precision_bits, or check the areas in "
            "hardware.technology.",
            request.hardware.double_lanes, request.hardware.coins);
    }
    Floorplan plan = least;
    for (; plan.correction_lanes <= least.correction_lanes * request.hardware.double_lanes;
         ++plan.correction_lanes) {
        for (plan.screening_units = least.screening_units;
             plan.screening_units <= least.screening_units * chains_in_flight(request) &&
             fill_with_pass_lanes(plan, request);
             ++plan.screening_units) {
            if (expected_cycles(plan, request) < expected_cycles(best, request)) {
                best = plan;
            }
        }
    }
    return best;
}

}  // namespace coinsim::mcmc
