// The `device` section of a study: a coin source, how finely it is set, and its noise.
#pragma once

#include <optional>
#include <vector>

#include <coinsim/devices/bias.hpp>
#include <coinsim/devices/cell_model.hpp>

namespace coinsim {

/// A description, cheap to copy. A CoinField holds the cells of one array of such devices.
class Device {
public:
    /// The ideal device.
    static Device ideal();

    void declare(Parameters& parameters);

    BiasPrecision precision() const;
    /// The shortest time between two coins from one cell; 0 if only the clock limits it.
    double period_s() const;
    std::vector<DeviceEvent> events() const { return source_->events(); }

    /// The source and the noise models, in the order in which they act.
    std::vector<Chosen<CellModel>> models() const;

private:
    Chosen<CoinSource> source_;
    std::optional<double> period_s_;
    std::optional<int> bias_bits_;
    Rounding rounding_ = Rounding::nearest;
    std::optional<double> min_probability_;
    std::vector<Chosen<NoiseModel>> noise_;
};

}  // namespace coinsim
