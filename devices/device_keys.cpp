// Declares the keys that every device has.
#include <coinsim/core/error.hpp>
#include <coinsim/devices/device.hpp>

namespace coinsim {
namespace {

/// Refuses a newer file as soon as the number is read, before its other keys can be.
void declare_format(Parameters& parameters, int& format) {
    Parameter& key = parameters.add("format", format, "Version of the device file's format");
    key.at_least(1).set = [newest = format](const std::vector<Scalar>& given) {
        if (const auto number = std::get<std::int64_t>(given[0]); number > newest) {
            throw InputError(
                "device.format is {}, but this coinsim reads device files up to format {}. "
                "Upgrade coinsim.",
                number, newest);
        }
    };
}

}  // namespace

void Device::declare(Parameters& parameters) {
    declare_format(parameters, format_);
    parameters.select("type", source_, "ideal", "The coin source");
    parameters.remark("fit", "Where the values come from; written by `coinsim fit`");
    parameters
        .add("period_s", period_s_,
             "Shortest time between two flips of one cell; null leaves it to the source")
        .unit("s")
        .above(0)
        .at_most(1e6);
    declare_precision(parameters);
    declare_drive(parameters);
    parameters.select_many("noise", noise_, "Noise models, by name");
    parameters.group(
        "trim", [this](Parameters& members) { trim_.declare(members); },
        "Measures each cell at p = 0.5, and corrects its bias");
    parameters.group(
        "conditioning", [this](Parameters& members) { declare_conditioning(members); },
        "Makes one better coin of several flips");
    parameters.then([this] { prepare(); });
}

void Device::declare_precision(Parameters& parameters) {
    const auto is_adjustable = [this] { return source_->is_adjustable(); };
    parameters
        .add("bias_bits", bias_bits_, "Probabilities are multiples of 2^-bits; null is no limit")
        .at_least(0)
        .at_most(32)
        .only_if(is_adjustable, "the source can be set");
    parameters
        .choice("rounding", rounding_, {"nearest", "down", "up", "stochastic"},
                "How a setting is rounded; nearest ties to even, stochastic draws once per cell")
        .only_if([this] { return bias_bits_ || drive_bits_; },
                 "device.bias_bits or device.drive_bits is set");
    parameters
        .add("min_probability", min_probability_,
             "No cell is set nearer to 0 or 1 than this; null leaves it to the source")
        .at_least(0)
        .at_most(0.5)
        .only_if(is_adjustable, "the source can be set");
}

void Device::declare_drive(Parameters& parameters) {
    const auto has_drive = [this] { return source_->drive() != nullptr; };
    const std::string condition = "a voltage or current sets the source";
    parameters
        .add("drive_bits", drive_bits_,
             "Width of the converter that spans the drives of min_probability; null is no limit")
        .at_least(1)
        .at_most(20)
        .only_if(has_drive, condition);
    parameters
        .choice("calibration", calibration_, {"shared", "per_cell"},
                "Whether cells are set by the nominal switching curve, or each by its own")
        .only_if(has_drive, condition);
    parameters
        .add("calibration_temperature_k", calibration_kelvin_,
             "Where that curve was taken; null is the device's nominal temperature")
        .unit("K")
        .at_least(1)
        .at_most(1000)
        .only_if(has_drive, condition);
}

void Device::declare_conditioning(Parameters& parameters) {
    parameters.add("spacing", spacing_, "Keep one flip in this many").at_least(1).at_most(1e9);
    parameters.add("xor", xor_devices_, "Make each fair coin the XOR of this many devices")
        .at_least(1)
        .at_most(64);
    parameters.add("von_neumann", von_neumann_,
                   "Make fair coins from pairs of flips, and discard the equal pairs");
}

}  // namespace coinsim
