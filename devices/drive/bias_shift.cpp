#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/drive/bias_shift.hpp>
#include <coinsim/devices/drive/drive.hpp>

namespace coinsim {

void BiasShift::declare(Parameters& parameters, const std::string& name, const std::string& meaning,
                        Sign sign, bool is_rate) {
    const auto add = [&](const char* suffix, std::optional<double>& value, const char* words,
                         const std::string& unit) {
        const double largest = is_rate ? 1e9 : 100;
        return parameters.add(name + suffix + (is_rate ? "_per_s" : ""), value, meaning + words)
            .unit(is_rate ? (unit.empty() ? "1" : unit) + "/s" : unit)
            .at_least(sign == Sign::any ? -largest : 0)
            .at_most(largest)
            .name;
    };
    add("", logit_, ", on the logit", "");
    volts_key_ = add("_v", volts_, ", for a source that a voltage sets", "V");
    amperes_key_ = add("_a", amperes_, ", for a source that a current sets", "A");
}

void BiasShift::prepare(const CoinSource& source, const std::string& model) {
    drive_ = source.drive();
    const auto lacks = [&](DriveUnit unit) { return drive_ == nullptr || drive_->unit() != unit; };
    const bool wrong_volts = volts_ && lacks(DriveUnit::volt);
    if (wrong_volts || (amperes_ && lacks(DriveUnit::ampere))) {
        throw InputError("device.noise.{}.{} is {}, but no {} sets this source. Give it {}.", model,
                         wrong_volts ? volts_key_ : amperes_key_, wrong_volts ? *volts_ : *amperes_,
                         wrong_volts ? "voltage" : "current",
                         drive_ == nullptr ? "on the logit, with no unit in the key"
                                           : "as " + (wrong_volts ? amperes_key_ : volts_key_));
    }
}

double BiasShift::size_in_logits() const {
    double size = std::abs(logit_.value_or(0));
    if (drive() != 0) {
        const auto curve = drive_->curve(drive_->nominal_kelvin());
        size += std::abs(drive()) * 2 * curve_logit(0.6) / (curve->drive(0.6) - curve->drive(0.4));
    }
    return size;
}

void BiasShift::apply(const Cells& cells, std::span<const float> factors, double scale) const {
    if (drive() != 0) {
        cells.add_to_drive(factors, static_cast<float>(scale * drive()));
    }
    if (logit_.value_or(0) != 0) {
        cells.add_to_logit(factors, static_cast<float>(scale * *logit_));
    }
}

}  // namespace coinsim
