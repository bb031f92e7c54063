#include <algorithm>
#include <cmath>

#include <coinsim/workloads/network/training/batch_products.hpp>
#include <coinsim/workloads/network/training/dense_network.hpp>

namespace coinsim {

void activate(Matrix& sums, const Matrix& bias, bool relu) {
    const float floor = relu ? 0 : -INFINITY;
    for (std::size_t row = 0; row < sums.rows; ++row) {
        const std::span<float> values = sums.row_range(row, 1);
        std::ranges::transform(values, bias.values, values.begin(), [=](float sum, float offset) {
            return std::max(sum + offset, floor);
        });
    }
}

Matrix DenseNetwork::logits(Matrix inputs) const {
    BatchProducts products;
    Matrix outputs;
    for (const DenseLayer& layer : layers) {
        products.find_zeros(inputs);
        products.forward({{inputs, layer.weights, outputs}});
        activate(outputs, layer.bias, layer.relu);
        std::swap(inputs, outputs);
    }
    for (float& logit : inputs.values) {
        logit *= logit_scale;
    }
    return inputs;
}

}  // namespace coinsim
