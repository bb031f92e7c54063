#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/mitigations/conditioners.hpp>
#include <coinsim/devices/sources/cmos_source.hpp>
#include <coinsim/workloads/mcmc/conditioning.hpp>

namespace coinsim::mcmc {
namespace {

std::uint64_t decorrelating_spacing(const Device& device, double flip_interval_s) {
    constexpr double negligible = 1e-3;
    const bool fades_with_time = memory_fades_with_time_alone(device);
    const double per_flip = device.correlation(flip_interval_s);
    const auto suffices = [&](std::uint64_t spacing) {
        const auto flips = static_cast<double>(spacing);
        return (fades_with_time ? device.correlation(flips * flip_interval_s)
                                : std::pow(per_flip, flips)) <= negligible;
    };
    std::uint64_t too_few = 0;
    std::uint64_t enough = 1;
    for (; !suffices(enough); enough *= 2) {
        too_few = enough;
        if (enough >= (fades_with_time ? 1ULL << 40 : 1ULL << 12)) {
            throw InputError(
                "the device's coins are still correlated {} flips apart, so no conditioning suits "
                "them by default. Set device.conditioning.",
                enough);
        }
    }
    while (enough - too_few > 1) {
        const std::uint64_t middle = (too_few + enough) / 2;
        (suffices(middle) ? enough : too_few) = middle;
    }
    return enough;
}

}  // namespace

Device conditioned(const Device& device, double clock_hz) {
    const std::vector<Chosen<CellModel>> models = device.models();
    const bool is_generator =
        models.size() == 1 && dynamic_cast<const CmosSource*>(&device.source()) != nullptr;
    if (device.sets_conditioning() || is_generator || !device.has_imperfection()) {
        return device;
    }
    const bool needs_xor = models.back()->stage() == Stage::stuck;
    const double flip_interval_s = std::max(device.raw_period_s(), 1 / clock_hz);
    return device.with_conditioning({.spacing = decorrelating_spacing(device, flip_interval_s),
                                     .xor_devices = needs_xor ? 4U : 1U,
                                     .von_neumann = !needs_xor});
}

std::string describe(const Conditioning& conditioning) {
    std::string steps;
    if (conditioning.spacing > 1) {
        steps += fmt::format(", one flip in {}", conditioning.spacing);
    }
    if (conditioning.xor_devices > 1) {
        steps += fmt::format(", XOR of {} devices", conditioning.xor_devices);
    }
    if (conditioning.von_neumann) {
        steps += ", von Neumann pairing";
    }
    return steps.empty() ? "none" : steps.substr(2);
}

}  // namespace coinsim::mcmc
