#include <algorithm>

#include <coinsim/models/crossbar/arithmetic/vector_batch.hpp>
#include <coinsim/models/crossbar/schedule.hpp>

namespace coinsim {

std::uint64_t Schedule::slot_of(std::size_t input, std::size_t sample) const {
    return interleaved() ? sample * groups() + input / group : input / group * samples + sample;
}

Extent Schedule::block_shape(std::size_t items) const {
    // Several samples in a block share one set of subset-sum tables.
    constexpr std::size_t samples_per_table = 8;
    std::size_t block_samples = std::min(samples, items);
    if (interleaved()) {
        block_samples = 1;
    } else if (!fresh_coins()) {
        block_samples = std::clamp<std::size_t>(items / (2 * batch_vectors), 1,
                                                std::min(samples, samples_per_table));
    }
    std::size_t block_inputs = std::min(items / block_samples, fresh_coins() ? inputs : group);
    if (!fresh_coins() && block_inputs > batch_vectors && block_inputs < group) {
        block_inputs -= block_inputs % batch_vectors;
    }
    return {.inputs = block_inputs, .samples = block_samples};
}

std::optional<Extent> Schedule::next_block(const Extent& shape,
                                           const std::optional<Extent>& previous) const {
    // The inputs of one span all take a run of samples before anything else happens.
    const std::size_t span = fresh_coins() ? shape.inputs : group;
    const auto block_at = [&](std::size_t input, std::size_t sample) -> std::optional<Extent> {
        if (input == inputs || sample == samples) {
            return {};
        }
        const std::size_t span_end = std::min(inputs, (input / span + 1) * span);
        return Extent{input, std::min(shape.inputs, span_end - input), sample,
                      std::min(shape.samples, samples - sample)};
    };
    if (!previous) {
        return block_at(0, 0);
    }
    const std::size_t input = previous->end_input();
    if (input < inputs && (input % span != 0 || interleaved())) {
        return block_at(input, previous->first_sample);
    }
    if (interleaved()) {
        return block_at(0, previous->end_sample());
    }
    return previous->end_sample() < samples
               ? block_at(previous->first_input / span * span, previous->end_sample())
               : block_at(input, 0);
}

}  // namespace coinsim
