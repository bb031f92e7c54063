// A chain of dense layers: what training starts from, and what it makes.
#pragma once

#include <vector>

#include <coinsim/workloads/network/training/matrix.hpp>

namespace coinsim {

struct DenseLayer {
    Matrix weights;
    Matrix bias;  ///< One row.
    bool relu = false;
};

/// Adds the bias to each row, and applies the ReLU if there is one.
void activate(Matrix& sums, const Matrix& bias, bool relu);

struct DenseNetwork {
    std::vector<DenseLayer> layers;
    float logit_scale = 1;  ///< Multiplies the last layer's output.

    /// With no noise. Both matrices have a row for each input.
    Matrix logits(Matrix inputs) const;
};

}  // namespace coinsim
