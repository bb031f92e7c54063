// The loops that visit every weight at every step of training.
#pragma once

#include <cstddef>
#include <limits>
#include <span>

namespace coinsim {

struct Bounds {
    float lowest = std::numeric_limits<float>::lowest();
    float highest = std::numeric_limits<float>::max();
};

/// Adam (Kingma and Ba, 2015) with β = 0.9 and 0.999, at the step that counts from 0.
void adam_update(std::span<const float> gradient, float rate, std::size_t step, Bounds bounds,
                 float* mean, float* mean_square, float* values);

/// velocity = 0.9 velocity + gradient; values −= rate × velocity.
void momentum_update(std::span<const float> gradient, float rate, float* velocity, float* values);

/// A coin's mean m is the nearest entry of `response`, which spans the weights from −1 to 1. With
/// no response it is the weight, and `mean` is not written.
/// Its variance is |m| (1 − |m|).
void coin_moments(std::span<const float> weights, std::span<const float> response, float* mean,
                  float* variance);

/// gradient += (variance_gradient − bonus) × d|w|(1 − |w|)/dw.
void add_variance_gradient(std::span<const float> weights, const float* variance_gradient,
                           float bonus, float* gradient);

}  // namespace coinsim
