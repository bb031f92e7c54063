#include <algorithm>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/models/crossbar/block_shape.hpp>
#include <coinsim/models/crossbar/digital_unit.hpp>

namespace coinsim {

Extent choose_block_shape(const AcceleratorJob& job, BlockBytes bytes) {
    constexpr std::size_t cache_bytes = 16 << 20;
    constexpr std::size_t most_bytes = 256 << 20;
    constexpr std::size_t samples_between_stops = 64;
    const Schedule& schedule = job.schedule;
    const std::size_t item_bytes = bytes.item + (schedule.fresh_coins() ? bytes.slot : 0);
    std::size_t items = std::clamp<std::size_t>(cache_bytes / item_bytes, 16, 4096);
    if (job.rules.stop_confidence && !schedule.interleaved() &&
        schedule.samples > samples_between_stops) {
        items = std::min(items, samples_between_stops);
    }
    items = std::min<std::size_t>(job.block.value_or(job.trace ? 1 : items),
                                  ceil_div(most_bytes, item_bytes));
    Extent shape = schedule.block_shape(items);
    if (!schedule.fresh_coins()) {
        shape.samples = std::min<std::size_t>(shape.samples, ceil_div(most_bytes, bytes.slot));
    }
    return shape;
}

/// Up to `runs_per_load`, each input is computed by itself, so the threads change no result.
std::size_t choose_load_size(std::size_t bytes_per_input) {
    constexpr std::size_t load_bytes = 8 << 20;
    constexpr std::size_t most_inputs = 1024;
    const std::size_t fitting = std::min(load_bytes / bytes_per_input, most_inputs);
    const std::size_t threads = std::min(thread_count(), DigitalUnit::runs_per_load);
    return fitting > DigitalUnit::runs_per_load
               ? fitting
               : std::min(round_up(std::max<std::size_t>(fitting, 1), threads),
                          DigitalUnit::runs_per_load);
}

}  // namespace coinsim
