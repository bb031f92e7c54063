// An amount that a study may give on the logit, in volts or in amperes.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <coinsim/devices/coin_source.hpp>

namespace coinsim {

class BiasShift {
public:
    enum class Sign { positive, any };

    /// The keys are NAME, NAME_v and NAME_a, each followed by "_per_s" for a rate.
    void declare(Parameters& parameters, const std::string& name, const std::string& meaning,
                 Sign sign = Sign::positive, bool is_rate = false);
    /// Throws InputError if the source has no drive in a unit that is given. `model` is its name.
    void prepare(const CoinSource& source, const std::string& model);

    bool is_given() const { return logit_ || volts_ || amperes_; }
    /// About how far the amount moves the logit of a fair coin.
    double size_in_logits() const;

    /// Moves each cell by the amount times `scale` times its own factor.
    void apply(const Cells& cells, std::span<const float> factors, double scale = 1) const;

private:
    double drive() const { return volts_.value_or(0) + amperes_.value_or(0); }

    std::optional<double> logit_;
    std::optional<double> volts_;
    std::optional<double> amperes_;
    std::string volts_key_;
    std::string amperes_key_;
    const Drive* drive_ = nullptr;
};

}  // namespace coinsim
