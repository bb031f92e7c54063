// Draws which values dropout keeps.
#pragma once

#include <span>

#include <coinsim/core/random_stream.hpp>

namespace coinsim {

/// Fills `mask` with 0 at the given rate, and else with 1 / (1 − rate).
inline void draw_dropout_mask(const RandomStream& stream, std::uint64_t step, float rate,
                              std::span<float> mask) {
    stream.uniforms(step, 0, mask);
    const float kept = 1 / (1 - rate);
    for (float& value : mask) {
        value = value < rate ? 0 : kept;
    }
}

}  // namespace coinsim
