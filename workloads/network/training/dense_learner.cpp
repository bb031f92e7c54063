#include <cmath>

#include <coinsim/workloads/network/training/dense_learner.hpp>
#include <coinsim/workloads/network/training/dropout_mask.hpp>
#include <coinsim/workloads/network/training/matrix_arithmetic.hpp>

namespace coinsim {
namespace {

TrainingStep step_of_layer(TrainingStep step, std::size_t layer) {
    step.noise = step.noise.child(layer);
    return step;
}

/// Writes softmax(logits) − one-hot(label), and returns the cross-entropy. Probabilities are
/// kept above e^-30, so that no subnormal number slows the products down.
double cross_entropy(const RowElements& logits, std::int32_t label, Eigen::Ref<RowElements> slope) {
    const float largest = logits.maxCoeff();
    slope = (logits - largest).max(-30).exp();
    const float total = slope.sum();
    slope /= total;
    slope[label] -= 1;
    return std::log(total) + largest - logits[label];
}

RowElements column_sums(const Matrix& matrix) {
    RowElements sums = RowElements::Zero(matrix.columns);
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        sums += elements(matrix).row(row);
    }
    return sums;
}

}  // namespace

DenseLearner::DenseLearner(std::vector<Layer> layers, std::optional<float> logit_scale)
    : layers_(std::move(layers)), work_(layers_.size()) {
    if (logit_scale) {
        Matrix start(1, 1);
        start.values[0] = std::log(*logit_scale);
        log_scale_.emplace(start, Optimiser::adam, Bounds{-60, 20});
    }
}

float DenseLearner::logit_scale() const {
    return log_scale_ ? std::exp(log_scale_->matrix().values[0]) : 1;
}

void DenseLearner::centre_sums(Workspace& work) const {
    const RowElements mean = column_sums(work.output) / work.output.rows;
    elements(work.output).rowwise() -= mean;
    if (measured_inputs_ == 0) {
        work.centre = Matrix(1, work.output.columns);
    }
    const float share =
        static_cast<float>(work.output.rows) / (measured_inputs_ + work.output.rows);
    elements(work.centre) += share * (mean - elements(work.centre));
}

void DenseLearner::forward(Matrix& inputs, const TrainingStep& step) {
    Matrix* x = &inputs;
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        Layer& layer = layers_[index];
        Workspace& work = work_[index];
        if (layer.input_dropout > 0) {
            work.mask.resize(x->rows, x->columns);
            draw_dropout_mask(step.noise, index, layer.input_dropout, work.mask.values);
            elements(*x) *= elements(work.mask);
        }
        layer.synapses->forward(*x, step_of_layer(step, index), work.output);
        if (layer.centres) {
            centre_sums(work);
        }
        activate(work.output, layer.bias.matrix(), layer.relu);
        x = &work.output;
    }
}

double DenseLearner::find_loss(std::span<const std::int32_t> labels, const TrainingStep& step) {
    Workspace& last = work_.back();
    last.output_slope.resize(last.output.rows, last.output.columns);
    const auto output = elements(last.output);
    auto slope = elements(last.output_slope);
    const float scale = logit_scale();
    RowElements logits;
    double loss = 0;
    for (std::size_t item = 0; item < labels.size(); ++item) {
        logits = output.row(item) * scale;
        loss += cross_entropy(logits, labels[item], slope.row(item));
    }
    slope *= scale / labels.size();
    if (log_scale_) {
        const float gradient = (slope * output).sum();
        log_scale_->descend({&gradient, 1}, step);
    }
    return loss / labels.size();
}

void DenseLearner::learn_layer(std::size_t index, const Matrix& x, const TrainingStep& step) {
    Layer& layer = layers_[index];
    Workspace& work = work_[index];
    if (layer.relu) {
        elements(work.output_slope) *= (elements(work.output) > 0).cast<float>();
    }
    const RowElements gradient = column_sums(work.output_slope);
    layer.bias.descend({gradient.data(), work.output.columns}, step);
    if (layer.centres) {
        elements(work.output_slope).rowwise() -= (gradient / x.rows).eval();
    }
    if (index > 0) {
        Matrix& x_slope = work_[index - 1].output_slope;
        layer.synapses->backward(x, work.output_slope, x_slope);
        if (layer.input_dropout > 0) {
            elements(x_slope) *= elements(work.mask);
        }
    }
    layer.synapses->learn(x, work.output_slope, step);
}

double DenseLearner::learn(Matrix& inputs, std::span<const std::int32_t> labels,
                           const TrainingStep& step) {
    measured_inputs_ = 0;
    forward(inputs, step);
    const double loss = find_loss(labels, step);
    for (std::size_t index = layers_.size(); index-- > 0;) {
        learn_layer(index, index > 0 ? work_[index - 1].output : inputs, step);
    }
    return loss;
}

void DenseLearner::measure_centres(Matrix& inputs, const TrainingStep& step) {
    forward(inputs, step);
    measured_inputs_ += inputs.rows;
}

DenseNetwork DenseLearner::network() const {
    DenseNetwork network{{}, logit_scale()};
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        const Layer& layer = layers_[index];
        network.layers.push_back({layer.synapses->weights(), layer.bias.matrix(), layer.relu});
        if (layer.centres && measured_inputs_ > 0) {
            elements(network.layers.back().bias) -= elements(work_[index].centre);
        }
    }
    return network;
}

}  // namespace coinsim
