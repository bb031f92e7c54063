// Puts one key's bound in the words and units of a data sheet.
#pragma once

#include <optional>
#include <string>

#include <coinsim/sim/spec/question.hpp>

namespace coinsim::spec {

/// Such as "4.1 mV". Only a plain SI unit gets a prefix.
std::string quantity(double value, const std::string& unit);

struct Wording {
    const Ladder& ladder;
    std::string unit;
    const Device& device;
    std::optional<double> flip_interval_s;

    /// Such as "at least 3 bits", or "drift at most 0.4 (4.1 mV, as much as 4 K)". With `from`
    /// above 0, the stricter rungs do not pass, and it gives a range.
    std::string bound(std::size_t rung, std::size_t from = 0) const;
    std::string value(std::size_t rung) const;
};

}  // namespace coinsim::spec
