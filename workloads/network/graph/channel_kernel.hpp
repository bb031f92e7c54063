// Float loops that treat each channel of an image by itself.
#pragma once

#include <span>

#include <coinsim/core/matrix_product.hpp>

namespace coinsim {

/// For each patch and channel c: the largest of the taps' values of channel c.
void largest_of_taps(const ScatteredMatrix& taps, std::size_t channels, float* result);

/// For each patch and channel c: adds Σ weights[tap][c] × the tap's value of channel c.
void add_weighted_taps(const ScatteredMatrix& taps, std::size_t channels, const float* weights,
                       float* sums);

/// Fills `rows` with copies of `row`.
void repeat_row(std::span<const float> row, std::span<float> rows);

/// Sets negative values to zero.
void rectify(std::span<float> values);

/// clamp(slope × x + offset, lowest, highest), and that times x if it is a gate.
struct Ramp {
    float slope;
    float offset;
    float lowest;
    float highest;
    bool is_gate = false;
};

void apply_ramp(Ramp ramp, std::span<const float> values, float* result);

/// 1 / (1 + e^−x)
void apply_sigmoid(std::span<const float> values, float* result);

}  // namespace coinsim
