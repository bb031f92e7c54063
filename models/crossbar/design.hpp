// The `hardware` keys of the network accelerator.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include <coinsim/core/parameters.hpp>
#include <coinsim/models/crossbar/schedule.hpp>

namespace coinsim {

struct ReadoutDesign {
    enum class Type { digital, analog };

    Type type = Type::digital;
    int adc_bits = 8;
    std::optional<double> adc_range;
    double on_off_ratio = 2.5;
    double read_noise = 0.01;

    bool analog() const { return type == Type::analog; }
    void declare(Parameters& parameters);
};

struct CrossbarDesign {
    static constexpr std::size_t all_inputs = 0;

    std::size_t tile_rows = 256;
    std::size_t tile_columns = 256;
    int input_bits = 8;
    std::size_t inputs_per_flip = 1;
    ScheduleOrder order = ScheduleOrder::samples_first;
    ReadoutDesign readout;
    std::size_t digital_lanes = 4096;

    /// The keys of the crossbars apply only while `has_crossbars` holds.
    void declare(Parameters& parameters, const std::function<bool()>& has_crossbars);

    Schedule schedule(std::size_t inputs, std::size_t samples) const;
};

}  // namespace coinsim
