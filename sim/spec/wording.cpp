#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include <coinsim/core/json_text.hpp>
#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/sim/spec/wording.hpp>

namespace coinsim::spec {
namespace {

/// "device.noise.drift.sigma_v" is "drift", and "device.dwell_time_s" is "dwell time".
std::string subject_of(std::string key, const std::string& unit) {
    if (key == "device.noise.autocorrelation.rho") {
        return "ρ";
    }
    for (const std::string_view section : {"workload.", "hardware.", "device.", "noise."}) {
        key.erase(0, key.starts_with(section) ? section.size() : 0);
    }
    for (const std::string_view ending : {"_v", "_a", "_s", "_hz", "_j", "_k", ".kelvin"}) {
        key.resize(key.size() - (!unit.empty() && key.ends_with(ending) ? ending.size() : 0));
    }
    key.resize(key.size() - (key.ends_with(".sigma") ? 6 : 0));
    std::ranges::replace_if(
        key, [](char letter) { return letter == '.' || letter == '_'; }, ' ');
    return key;
}

/// The change of a fair coin's drive that the key's value amounts to, if it is such a key.
std::optional<double> drive_shift(const std::string& key, double value, const Drive& drive) {
    const auto curve = drive.curve(drive.nominal_kelvin());
    const double per_probability = (curve->drive(0.6) - curve->drive(0.4)) / 0.2;
    if (key == "device.bias_bits") {
        return std::exp2(-value) * per_probability;
    }
    if (key == "device.noise.offset.p" || key == "device.noise.jitter.sigma") {
        return value * per_probability;
    }
    for (const std::string model : {"drift", "variation", "common_mode"}) {
        if (key.starts_with("device.noise." + model + ".sigma")) {
            return key.ends_with("sigma") ? value * 0.1 * per_probability / curve_logit(0.6)
                                          : value;
        }
    }
    return {};
}

/// How far the 50% point moves in a kelvin. 0 if only one temperature is known.
double drive_per_kelvin(const Drive& drive) {
    const double cold = std::max(drive.lowest_kelvin(), drive.nominal_kelvin() - 5);
    const double warm = std::min(drive.highest_kelvin(), drive.nominal_kelvin() + 5);
    return warm > cold
               ? (drive.curve(warm)->drive(0.5) - drive.curve(cold)->drive(0.5)) / (warm - cold)
               : 0;
}

std::string physical_equivalent(const Wording& wording, double value) {
    const std::string& key = wording.ladder.key;
    if (key == "device.noise.autocorrelation.rho" && wording.flip_interval_s && value > 0) {
        return fmt::format("a correlation time of {} at a flip every {}",
                           quantity(-*wording.flip_interval_s / std::log(value), "s"),
                           quantity(*wording.flip_interval_s, "s"));
    }
    const Drive* drive = wording.device.source().drive();
    const auto shift = drive != nullptr ? drive_shift(key, value, *drive) : std::nullopt;
    if (!shift || *shift == 0) {
        return "";
    }
    const std::string amount = quantity(*shift, drive->unit() == DriveUnit::volt ? "V" : "A");
    if (key == "device.bias_bits") {
        return "steps of " + amount + " at p = 0.5";
    }
    const double per_kelvin = drive_per_kelvin(*drive);
    const std::string warming =
        per_kelvin == 0 ? "" : "as much as " + quantity(std::abs(*shift / per_kelvin), "K");
    return wording.unit.empty() ? amount + (warming.empty() ? "" : ", ") + warming : warming;
}

}  // namespace

std::string quantity(double value, const std::string& unit) {
    static const std::set<std::string> prefixed{"V", "A", "K", "s", "J", "Hz", "W", "m", "Ω"};
    constexpr std::array prefixes{"a", "f", "p", "n", "µ", "m", "", "k", "M", "G", "T"};
    if (!prefixed.contains(unit) || value == 0) {
        const bool is_whole = value == std::round(value);
        const std::string number =
            is_whole ? fmt::format("{}", value) : fmt::format("{:.4g}", value);
        return number + (unit.empty() ? "" : " ") + unit;
    }
    const double thousands =
        std::clamp(std::floor(std::log10(std::abs(value) * 1.0005) / 3), -6.0, 4.0);
    return fmt::format("{:.3g} {}{}", value / std::pow(1000, thousands),
                       prefixes.at(static_cast<std::size_t>(thousands + 6)), unit);
}

std::string Wording::value(std::size_t rung) const {
    const Json& given = ladder.values[rung];
    return given.is_number() ? quantity(given, unit) : plain_text(given);
}

std::string Wording::bound(std::size_t rung, std::size_t from) const {
    const std::string subject = subject_of(ladder.key, unit);
    const Json& limit = ladder.values[rung];
    const Json& neighbour = ladder.values[rung + 1 < ladder.values.size() ? rung + 1 : rung - 1];
    if (!limit.is_number() || !neighbour.is_number()) {
        return fmt::format("{} {}{}", subject, value(rung),
                           from == 0 && rung > 0 ? " or stricter" : "");
    }
    const bool falls = (neighbour < limit) == (rung + 1 < ladder.values.size());
    std::string words = (falls ? "at least " : "at most ") + value(rung);
    if (from > 0) {
        words = from == rung ? "exactly " + value(rung)
                             : fmt::format("from {} to {}", value(falls ? rung : from),
                                           value(falls ? from : rung));
    }
    const bool counts = subject == "bias bits" || subject == "samples";
    words = counts ? words + (subject == "samples" ? " sample" : " bit") +
                         (words.ends_with(" 1") ? "" : "s")
                   : subject + ' ' + words;
    const std::string physical = physical_equivalent(*this, limit);
    return physical.empty() ? words : fmt::format("{} ({})", words, physical);
}

}  // namespace coinsim::spec
