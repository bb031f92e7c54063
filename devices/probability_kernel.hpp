// SIMD arithmetic on arrays of probabilities, whose lengths are multiples of `patch_width`.
#pragma once

#include <cstddef>
#include <span>

namespace coinsim {

/// logit(p) += scale × shift
void shift_logits(std::span<float> probability, std::span<const float> shift, float scale);

/// The index of the first value that is NaN or outside [lowest, highest]; else the size.
std::size_t find_outside(std::span<const float> values, float lowest, float highest);

}  // namespace coinsim
