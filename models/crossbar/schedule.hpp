// The order in which a network's work items, one sample of one input each, meet the coins.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <coinsim/core/integers.hpp>

namespace coinsim {

enum class ScheduleOrder { samples_first, inputs_first };

/// Some consecutive samples of some consecutive inputs. Items are ordered by input, then sample.
struct Extent {
    std::size_t first_input = 0;
    std::size_t inputs = 1;
    std::size_t first_sample = 0;
    std::size_t samples = 1;

    std::size_t items() const { return inputs * samples; }
    std::size_t end_input() const { return first_input + inputs; }
    std::size_t end_sample() const { return first_sample + samples; }
};

/// Time is cut into slots. In each, the coins flip once and one group of inputs takes one sample.
struct Schedule {
    std::size_t inputs = 1;
    std::size_t samples = 1;
    std::size_t group = 1;  ///< Inputs that share a flip; at most `inputs`.
    ScheduleOrder order = ScheduleOrder::samples_first;

    bool fresh_coins() const { return group == 1; }
    std::size_t groups() const { return ceil_div(inputs, group); }
    bool interleaved() const { return order == ScheduleOrder::inputs_first && groups() > 1; }
    /// How many inputs have started but not finished at one time.
    std::size_t open_inputs() const { return interleaved() ? inputs : group; }
    std::uint64_t slot_of(std::size_t input, std::size_t sample) const;

    /// The shape of blocks of at most `items`. With fresh coins their items lie in consecutive
    /// slots; otherwise their inputs lie in one group, and their samples in consecutive slots.
    Extent block_shape(std::size_t items) const;
    /// The block after `previous`, or the first. Slots never run backwards.
    std::optional<Extent> next_block(const Extent& shape,
                                     const std::optional<Extent>& previous) const;
};

}  // namespace coinsim
