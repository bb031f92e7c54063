// SIMD arithmetic on arrays of cells, whose lengths are multiples of `patch_width`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace coinsim {

/// logit(p) += scale × shift
void shift_logits(std::span<float> probability, std::span<const float> shift, float scale);

/// These three work in place. Logits and exponents are limited to ±80.
void take_logits(std::span<float> probability);
void take_sigmoids(std::span<float> logits);
void take_exponentials(std::span<float> exponents);

/// Replaces x by `table` at the fractional index (x − origin) × density, held at either end.
void interpolate(std::span<const float> table, float origin, float density, std::span<float> x);

/// Replaces p and ρ by the chances of a 1 after a 0 and after a 1, `steps` flips later.
void take_transitions(std::span<float> probability, std::span<float> correlation,
                      std::uint64_t steps);

/// The index of the first value that is NaN or outside [lowest, highest]; else the size.
std::size_t find_outside(std::span<const float> values, float lowest, float highest);

}  // namespace coinsim
