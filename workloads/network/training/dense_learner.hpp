// Trains a chain of dense layers by back-propagation, one batch at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <coinsim/workloads/network/training/dense_network.hpp>
#include <coinsim/workloads/network/training/synapses.hpp>

namespace coinsim {

class DenseLearner {
public:
    struct Layer {
        std::unique_ptr<Synapses> synapses;
        Trainable bias;
        bool relu = false;
        float input_dropout = 0;
        /// Whether each batch's mean is taken off the sums. Inputs that are never negative
        /// otherwise pull all of a column's weights one way. The mean ends up in the bias.
        bool centres = false;
    };

    /// With a `logit_scale` to start from, that is learned too.
    DenseLearner(std::vector<Layer> layers, std::optional<float> logit_scale);

    /// Takes one step down the batch's mean cross-entropy, and returns that. Dropout changes
    /// `inputs`.
    double learn(Matrix& inputs, std::span<const std::int32_t> labels, const TrainingStep& step);

    /// Centred layers need the mean of their sums under the present weights, before `network`.
    /// Each call adds a batch to that mean, and `learn` starts it afresh.
    void measure_centres(Matrix& inputs, const TrainingStep& step);
    bool has_centres() const { return std::ranges::any_of(layers_, &Layer::centres); }

    DenseNetwork network() const;

private:
    struct Workspace {
        Matrix mask;
        Matrix output;
        Matrix output_slope;
        Matrix centre;  ///< The mean of the sums.
    };

    void centre_sums(Workspace& work) const;
    float logit_scale() const;
    void forward(Matrix& inputs, const TrainingStep& step);
    double find_loss(std::span<const std::int32_t> labels, const TrainingStep& step);
    void learn_layer(std::size_t index, const Matrix& x, const TrainingStep& step);

    std::vector<Layer> layers_;
    std::vector<Workspace> work_;
    std::optional<Trainable> log_scale_;
    std::size_t measured_inputs_ = 0;
};

}  // namespace coinsim
