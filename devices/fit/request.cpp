#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/fit/request.hpp>

namespace coinsim {

void FitRequest::declare(Parameters& parameters, Spelling spelling) {
    const bool options = spelling == Spelling::options;
    const auto add = [&](std::string key, auto& value, const char* meaning) -> Parameter& {
        std::ranges::replace(key, '_', options ? '-' : '_');
        return parameters.add(options ? "--" + key : key, value, meaning);
    };
    parameters.add(options ? "FILE" : "files", files, "Switching curves and bitstreams").required();
    add("temperature_k", temperature_k, "Temperature of all curves, or of each file of curves")
        .unit("K")
        .at_least(1)
        .at_most(1000);
    add("trials", trials, "Pulses behind each point, for all curves or for each file of curves")
        .at_least(1)
        .at_most(1e12);
    add("drive_unit", drive_unit, "Unit of a drive whose heading has none, such as mV or uA [V]");
    add("percent", percent, "Probabilities whose heading has no unit are in percent");
    add("pulse_width_s", pulse_width_s, "Width of the write pulse").unit("s").above(0).at_most(1e3);
    add("resistance_ohm", resistance_ohm, "Resistance that the pulse drives")
        .unit("ohm")
        .at_least(1e-3)
        .at_most(1e12);
    add("reset_energy_j", reset_energy_j, "Energy of the reset before each pulse")
        .unit("J")
        .at_least(0)
        .at_most(1);
    add("period_s", period_s, "Time between two flips, as the bitstreams were sampled")
        .unit("s")
        .above(0)
        .at_most(1e6);
    add("probability", probability, "What the devices were set to for the bitstreams [0.5]")
        .above(0)
        .below(1);
    add("column", column, "The column that holds the bits, in a table with other columns");
}

void FitRequest::require_all_used(std::size_t curve_files, bool has_streams) const {
    const auto require = [](bool given, bool used, const char* option, const char* kind) {
        if (given && !used) {
            throw InputError("{} describes {}, and no file holds one. Leave it out.", option, kind);
        }
    };
    const bool has_curves = curve_files > 0;
    const char* curve = "a switching curve";
    require(!temperature_k.empty(), has_curves, "--temperature-k", curve);
    require(!trials.empty(), has_curves, "--trials", curve);
    require(drive_unit.has_value(), has_curves, "--drive-unit", curve);
    require(percent, has_curves, "--percent", curve);
    require(pulse_width_s.has_value(), has_curves, "--pulse-width-s", curve);
    require(resistance_ohm.has_value(), has_curves, "--resistance-ohm", curve);
    require(reset_energy_j.has_value(), has_curves, "--reset-energy-j", curve);
    require(probability.has_value(), has_streams, "--probability", "a bitstream");
    require(column.has_value(), has_streams, "--column", "a bitstream");
    for (const auto& [count, option] : {std::pair(temperature_k.size(), "--temperature-k"),
                                        std::pair(trials.size(), "--trials")}) {
        if (count > 1 && count != curve_files) {
            throw InputError(
                "{} is given {} times for {} files of curves. Give it once, or once "
                "for each.",
                option, count, curve_files);
        }
    }
}

}  // namespace coinsim
