#include <algorithm>
#include <cmath>

#include <coinsim/core/configure.hpp>
#include <coinsim/core/error.hpp>
#include <coinsim/devices/device.hpp>
#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/devices/flipping/cell_setter.hpp>

namespace coinsim {

std::string describe_model(const RegistryEntry& entry) {
    return fmt::format("the {} \"{}\"{}", entry.kind, entry.name,
                       entry.plugin.empty() ? "" : " of plug-in " + entry.plugin);
}

Device Device::ideal() {
    Device device;
    configure_from_text(device, "{}");
    return device;
}

/// A key that this source does not use may be set for another point of a sweep.
void Device::prepare() {
    if (!source_->is_adjustable()) {
        bias_bits_ = {};
        min_probability_ = {};
    }
    source_->prepare({*source_, calibration_kelvin_.value_or(room_kelvin), bias_bits_});
    if (source_->drive() == nullptr) {
        drive_bits_ = {};
        calibration_ = Calibration::shared;
        calibration_kelvin_ = {};
    } else {
        check_drive();
    }
    for (const Chosen<NoiseModel>& noise : noise_) {
        noise->prepare({*source_, calibration_kelvin_.value_or(nominal_kelvin()), bias_bits_});
    }
    check_models();
}

void Device::check_drive() const {
    const Drive& drive = *source_->drive();
    const double kelvin = calibration_kelvin_.value_or(nominal_kelvin());
    drive.require_kelvin(kelvin, "device.calibration_temperature_k");
    if (min_probability_ && *min_probability_ < 0.999 * drive.curve(kelvin)->reach()) {
        throw InputError(
            "device.min_probability is {}, but the switching curve comes only within {:.3g} of 0 "
            "and 1. Give at least that.",
            *min_probability_, drive.curve(kelvin)->reach());
    }
}

void Device::check_models() const {
    if (!source_->is_adjustable() && (!noise_.empty() || trim_.flips)) {
        throw InputError(
            "device.noise and device.trim cannot act on {}. Remove them, or make a model of the "
            "device with `coinsim fit`.",
            describe_model(*source_.entry));
    }
    if (const double period = source_->period_s(); !(period >= 0 && period <= 1e7)) {
        throw InputError("{} gave a period of {} s, but it must lie in [0, 1e7]",
                         describe_model(*source_.entry), period);
    }
    const RegistryEntry* flipping = nullptr;
    for (const Chosen<CellModel>& model : models()) {
        if (const double interval = model->update_interval_s(); !(interval >= 0)) {
            throw InputError("{} gave an update interval of {} s, but it must be at least 0",
                             describe_model(*model.entry), interval);
        }
        if (model->has_flipper() && flipping != nullptr) {
            throw InputError("{} and {} each draw the coins their own way. Remove one of them.",
                             describe_model(*flipping), describe_model(*model.entry));
        }
        flipping = model->has_flipper() ? model.entry : flipping;
    }
}

std::vector<Chosen<CellModel>> Device::models() const {
    std::vector<Chosen<CellModel>> models{{source_.model, source_.entry}};
    for (const Chosen<NoiseModel>& noise : noise_) {
        models.push_back({noise.model, noise.entry});
    }
    std::ranges::stable_sort(models, {}, [](const auto& model) { return model->stage(); });
    return models;
}

BiasPrecision Device::precision() const {
    const double kelvin = calibration_kelvin_.value_or(nominal_kelvin());
    const Drive* drive = source_->drive();
    const double reach = drive != nullptr ? drive->curve(kelvin)->reach() : 0;
    return {
        .bits = bias_bits_,
        .rounding = rounding_,
        .min_probability = min_probability_.value_or(std::max(source_->min_probability(), reach)),
        .drive_bits = drive_bits_,
        .calibration = calibration_,
        .calibration_kelvin = kelvin};
}

double Device::nominal_kelvin() const {
    return source_->drive() != nullptr ? source_->drive()->nominal_kelvin() : room_kelvin;
}

double Device::raw_period_s() const {
    return period_s_.value_or(source_->period_s());
}

Conditioning Device::conditioning() const {
    return {spacing_.value_or(1), xor_devices_.value_or(1), von_neumann_.value_or(false)};
}

Device Device::with_conditioning(const Conditioning& conditioning) const {
    Device device = *this;
    device.spacing_ = conditioning.spacing;
    device.xor_devices_ = conditioning.xor_devices;
    device.von_neumann_ = conditioning.von_neumann;
    return device;
}

FairCoinFaults Device::fair_coin_faults(double flip_interval_s) const {
    const Region region{{16, patch_width}, 0, 16, 0, patch_width};
    const RandomStream stream;
    CellPipeline pipeline(*this, region, {flip_interval_s, flip_interval_s}, stream, stream);
    const std::vector<float> fair(region.padded_cells(), 0.5F);
    const Chains chains = pipeline.respond(
        CellSetter(*this, region, stream).set(fair, pipeline).probability, flip_interval_s);
    FairCoinFaults faults;
    for (std::size_t i = 0; i < fair.size(); ++i) {
        faults.bias = std::max(faults.bias, std::abs(chains.probability[i] - 0.5));
        faults.correlation = std::max<double>(faults.correlation, std::abs(chains.correlation[i]));
    }
    return faults;
}

bool Device::has_imperfection() const {
    if (!noise_.empty() || trim_.flips || source_->has_flipper() || source_->has_dwell_time() ||
        std::isfinite(source_->update_interval_s())) {
        return true;
    }
    const FairCoinFaults faults = fair_coin_faults(std::max(raw_period_s(), 1e-12));
    return faults.bias > 0 || faults.correlation > 0;
}

}  // namespace coinsim
