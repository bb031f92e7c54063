// The loops are plain: the compiler vectorises them for each of Highway's instruction sets.
#include <cmath>

#include <coinsim/workloads/network/training/update_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/workloads/network/training/update_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

/// Added to every gradient, so that the averages of an unused weight never turn subnormal.
constexpr float least_gradient = 1e-16F;

void adam_update(std::span<const float> gradient, float rate, std::size_t step, Bounds bounds,
                 float* HWY_RESTRICT mean, float* HWY_RESTRICT mean_square,
                 float* HWY_RESTRICT values) {
    const auto steps = static_cast<double>(step + 1);
    const double root = std::sqrt(1 - std::pow(0.999, steps));
    const auto corrected_rate = static_cast<float>(rate * root / (1 - std::pow(0.9, steps)));
    const auto epsilon = static_cast<float>(1e-8 * root);
    for (std::size_t i = 0; i < gradient.size(); ++i) {
        const float slope = gradient[i] + least_gradient;
        mean[i] = 0.9F * mean[i] + 0.1F * slope;
        mean_square[i] = 0.999F * mean_square[i] + 0.001F * slope * slope;
        float value = values[i] - corrected_rate * mean[i] / (std::sqrt(mean_square[i]) + epsilon);
        value = value < bounds.lowest ? bounds.lowest : value;
        values[i] = value > bounds.highest ? bounds.highest : value;
    }
}

void momentum_update(std::span<const float> gradient, float rate, float* HWY_RESTRICT velocity,
                     float* HWY_RESTRICT values) {
    for (std::size_t i = 0; i < gradient.size(); ++i) {
        velocity[i] = 0.9F * velocity[i] + gradient[i] + least_gradient;
        values[i] -= rate * velocity[i];
    }
}

void coin_moments(std::span<const float> weights, std::span<const float> response,
                  float* HWY_RESTRICT mean, float* HWY_RESTRICT variance) {
    const float* means = weights.data();
    if (!response.empty()) {
        const auto middle = static_cast<float>(response.size() - 1) / 2;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const float weight = weights[i] > -1 ? weights[i] : -1;  // Also for NaN.
            mean[i] = response[static_cast<int>(weight * middle + (middle + 0.5F))];
        }
        means = mean;
    }
    for (std::size_t i = 0; i < weights.size(); ++i) {
        variance[i] = std::abs(means[i]) * (1 - std::abs(means[i]));
    }
}

void add_variance_gradient(std::span<const float> weights,
                           const float* HWY_RESTRICT variance_gradient, float bonus,
                           float* HWY_RESTRICT gradient) {
    for (std::size_t i = 0; i < weights.size(); ++i) {
        gradient[i] +=
            (variance_gradient[i] - bonus) * (std::copysign(1.0F, weights[i]) - 2 * weights[i]);
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(adam_update);
HWY_EXPORT(momentum_update);
HWY_EXPORT(coin_moments);
HWY_EXPORT(add_variance_gradient);

void adam_update(std::span<const float> gradient, float rate, std::size_t step, Bounds bounds,
                 float* mean, float* mean_square, float* values) {
    HWY_DYNAMIC_DISPATCH(adam_update)(gradient, rate, step, bounds, mean, mean_square, values);
}

void momentum_update(std::span<const float> gradient, float rate, float* velocity, float* values) {
    HWY_DYNAMIC_DISPATCH(momentum_update)(gradient, rate, velocity, values);
}

void coin_moments(std::span<const float> weights, std::span<const float> response, float* mean,
                  float* variance) {
    HWY_DYNAMIC_DISPATCH(coin_moments)(weights, response, mean, variance);
}

void add_variance_gradient(std::span<const float> weights, const float* variance_gradient,
                           float bonus, float* gradient) {
    HWY_DYNAMIC_DISPATCH(add_variance_gradient)(weights, variance_gradient, bonus, gradient);
}

}  // namespace coinsim
#endif
