#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/flipping/build_patch.hpp>
#include <coinsim/devices/flipping/chain_patch.hpp>
#include <coinsim/devices/mitigations/conditioners.hpp>

namespace coinsim {
namespace {

std::vector<float> requested_cells(const CoinProgram& program, const Region& region,
                                   bool must_be_fair) {
    const std::size_t stride = program.probability.size() == 1 ? 0 : 1;
    std::vector<float> requested(region.padded_cells());
    for (std::size_t row = 0; row < region.rows; ++row) {
        const std::size_t first =
            (region.first_row + row) * region.array.columns + region.first_column;
        for (std::size_t column = 0; column < region.columns; ++column) {
            const float p = program.probability[stride * (first + column)];
            if (must_be_fair && p != 0.5F) {
                throw InputError(
                    "device.conditioning.xor and von_neumann make fair coins only, but the "
                    "workload asks for a probability of {}. Use spacing or device.trim; or, to "
                    "test them on biased devices, ask for 0.5 and set device.noise.offset.p.",
                    p);
            }
            requested[row * patch_width + column] = p;
        }
    }
    return requested;
}

/// Spacing is free to simulate where chains can take several steps at once: ρ becomes ρ^k. If
/// memory fades only with time, the longer interval already does that.
PatchPlan plan_patch(const Device& device, const CoinProgram& program, std::uint64_t merged) {
    const std::uint64_t flips_per_coin = device.conditioning().flips_per_coin();
    const double raw_interval_s = program.flip_interval_s / static_cast<double>(flips_per_coin);
    const double interval_s = raw_interval_s * static_cast<double>(merged);
    const bool only_time_matters = memory_fades_with_time_alone(device);
    PatchPlan plan{.site = {.stream = program.stream},
                   .shared_stream = program.stream,
                   .timing = {interval_s, only_time_matters ? interval_s : raw_interval_s},
                   .steps = only_time_matters ? 1 : merged,
                   .trim = {device.trim().flips.value_or(0),
                            std::max(device.raw_period_s(), program.clock_period_s)}};
    if (const auto coins = device.trim().coins_between(program.flip_interval_s)) {
        const std::uint64_t per_coin = flips_per_coin / merged;
        plan.trim.between = *coins > no_update / per_coin ? no_update : *coins * per_coin;
    }
    return plan;
}

}  // namespace

BuiltPatch build_patch(const Device& device, const CoinProgram& program, const Region& region) {
    const Conditioning conditioning = device.conditioning();
    const std::vector<float> requested =
        requested_cells(program, region, conditioning.is_only_for_fair_coins());
    const std::uint64_t merged = needs_single_flips(device) ? 1 : conditioning.spacing;
    const std::uint64_t cells = std::max<std::uint64_t>(program.cells_in_run, region.array.cells());
    PatchPlan plan = plan_patch(device, program, merged);
    BuiltPatch built;
    std::vector<std::unique_ptr<CoinPatch>> devices;
    for (std::uint64_t index = 0; index < conditioning.xor_devices; ++index) {
        plan.site = {region, index == 0 ? program.stream : program.stream.child("xor").child(index),
                     index * cells + program.first_cell, conditioning.xor_devices * cells};
        auto patch = std::make_unique<ChainPatch>(device, plan, requested);
        built.saturated_cells = patch->saturated_cells();
        built.square_drives +=
            patch->square_drives() / static_cast<double>(conditioning.xor_devices);
        devices.push_back(std::move(patch));
    }
    built.patch = spaced(xored(std::move(devices)), conditioning.spacing / merged);
    return built;
}

}  // namespace coinsim
