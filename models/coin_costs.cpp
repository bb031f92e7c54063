#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/models/coin_costs.hpp>

namespace coinsim {
namespace {

/// A device with no limit on its precision is charged for a bias of this width.
constexpr int unlimited_bias_bits = 16;

/// What an array holds and did, counted in single devices.
struct DeviceCounts {
    double cells;
    double devices;
    double working_flips;
    double trim_flips;

    DeviceCounts(const Device& device, const CoinUse& use)
        : cells(static_cast<double>(use.shape.cells())),
          devices(cells * static_cast<double>(device.conditioning().xor_devices)),
          working_flips(devices * use.flips *
                        static_cast<double>(device.conditioning().flips_per_coin())),
          trim_flips(devices * use.trims * static_cast<double>(device.trim().flips.value_or(0))) {}
};

double square_drive_for_fair_coin(const Device& device) {
    const Drive* drive = device.source().drive();
    return drive == nullptr ? 0 : std::pow(drive->curve(drive->nominal_kelvin())->drive(0.5), 2);
}

Price own_price(const Device& device, const Cost& cost) {
    const double value = cost.own_value.value_or(0);
    if (!std::isfinite(value + cost.count) || value < 0 || cost.count < 0) {
        throw InputError("{} gave {} × {} for \"{}\", but a cost must be finite and at least 0",
                         describe_model(device.source_entry()), cost.count, value, cost.name);
    }
    const bool is_given = cost.derivation.empty();
    return {.name = cost.price,
            .value = value,
            .evidence = is_given ? Evidence::assumed : Evidence::derived,
            .node = "device",
            .scope = fmt::format("One {} of a {} device", cost.name, device.source_name()),
            .source = is_given ? "Given in the study" : cost.derivation};
}

void charge_source(Ledger& ledger, std::string_view component, const Device& device,
                   const Operation& operation, double flips) {
    for (const Cost& event : device.source().events(operation)) {
        const Price price = own_price(device, event);
        if (event.own_value) {
            ledger.charge(component, event.name, price, event.count * flips);
        } else {
            ledger.charge(component, event.name, event.price, event.count * flips);
        }
    }
}

void charge_bias(Ledger& ledger, const Device& device, const DeviceCounts& counts) {
    if (device.source().is_adjustable()) {
        const BiasPrecision precision = device.precision();
        const double bits =
            precision.drive_bits.value_or(precision.bits.value_or(unlimited_bias_bits));
        ledger.charge("bias", "program", "bias_program_j", bits * counts.devices);
        ledger.charge("bias", "hold", "bias_hold_j",
                      bits * (counts.working_flips + counts.trim_flips));
        ledger.occupy("bias", "storage", "sram_bit_area_m2", bits * counts.devices);
    }
}

/// Each device counts its ones, and keeps a correction as fine as that count's error.
void charge_trim(Ledger& ledger, const Device& device, const CoinUse& use,
                 const DeviceCounts& counts) {
    const auto counter_bits = static_cast<double>(ceil_log2(device.trim().flips.value_or(0) + 1));
    const double correction_bits = std::ceil(counter_bits / 2) + 1;
    const Operation measuring{use.shape, use.trim_flip_interval_s,
                              square_drive_for_fair_coin(device)};
    charge_source(ledger, "trim", device, measuring, counts.trim_flips);
    ledger.charge("trim", "count", "count_j", counts.trim_flips * counter_bits / 32);
    ledger.charge("trim", "program", "bias_program_j",
                  use.trims * correction_bits * counts.devices);
    ledger.occupy("trim", "counters", "flip_flop_area_m2", counter_bits * counts.devices);
    ledger.occupy("trim", "storage", "sram_bit_area_m2", correction_bits * counts.devices);
}

void charge_conditioning(Ledger& ledger, const Conditioning& conditioning,
                         const DeviceCounts& counts) {
    const double gates = counts.devices - counts.cells;
    const double kept_flips =
        counts.working_flips / counts.devices / static_cast<double>(conditioning.spacing);
    ledger.charge("conditioning", "xor", "xor_gate_j", gates * kept_flips);
    ledger.occupy("conditioning", "gates", "xor_gate_area_m2", gates);
    if (conditioning.von_neumann) {
        // A pair is latched and compared. About every other one is queued, and read out.
        const double pairs = counts.cells * kept_flips / 2;
        ledger.charge("conditioning", "pair", "latch_j", pairs);
        ledger.charge("conditioning", "xor", "xor_gate_j", pairs);
        ledger.charge("conditioning", "queue", "register_bit_j", pairs);
        ledger.occupy("conditioning", "gates", "xor_gate_area_m2", counts.cells);
        ledger.occupy("conditioning", "queues", "flip_flop_area_m2",
                      counts.cells * (Conditioning::queue_depth + 1));
    }
}

}  // namespace

double device_flips(const Device& device, const CoinUse& use) {
    const DeviceCounts counts(device, use);
    return counts.working_flips + counts.trim_flips;
}

void charge_coins(Ledger& ledger, const Device& device, const CoinUse& use) {
    const DeviceCounts counts(device, use);
    const Conditioning conditioning = device.conditioning();
    const Operation operation{
        use.shape, use.flip_interval_s / static_cast<double>(conditioning.flips_per_coin()),
        use.mean_square_drive ? *use.mean_square_drive : square_drive_for_fair_coin(device)};
    charge_source(ledger, "coins", device, operation, counts.working_flips);
    for (const Cost& part : device.source().parts(operation)) {
        ledger.occupy("coins", part.name, part.price, part.count * counts.devices);
    }
    charge_bias(ledger, device, counts);
    charge_conditioning(ledger, conditioning, counts);
    if (device.trim().flips) {
        charge_trim(ledger, device, use, counts);
    }
}

}  // namespace coinsim
