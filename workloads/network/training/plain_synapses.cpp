#include <algorithm>
#include <functional>

#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/training/batch_products.hpp>
#include <coinsim/workloads/network/training/dropout_mask.hpp>
#include <coinsim/workloads/network/training/synapses.hpp>

namespace coinsim {
namespace {

class PlainSynapses : public Synapses {
public:
    PlainSynapses(Trainable weights, float dropout_rate)
        : weights_(std::move(weights)), dropout_rate_(dropout_rate) {}

    void forward(const Matrix& x, const TrainingStep& step, Matrix& sums) override {
        if (dropout_rate_ > 0) {
            drop_weights(step.noise);
        }
        products_.find_zeros(x);
        products_.forward({{x, in_use(), sums}});
    }

    void backward(const Matrix& /*x*/, const Matrix& sums_slope, Matrix& x_slope) override {
        multiply_backward(sums_slope, in_use(), x_slope);
    }

    void learn(const Matrix& x, const Matrix& sums_slope, const TrainingStep& step) override {
        parallel_runs(x.columns, rows_per_task, [&](std::size_t first, std::size_t end) {
            thread_local Matrix gradient;
            gradient.resize(end - first, sums_slope.columns);
            products_.weight_gradient(x, sums_slope, first, gradient);
            if (dropout_rate_ > 0) {
                std::ranges::transform(gradient.values, mask_.row_range(first, end - first),
                                       gradient.values.begin(), std::multiplies());
            }
            weights_.descend(gradient.values, step, first);
        });
    }

    Matrix weights() const override { return weights_.matrix(); }

private:
    const Matrix& in_use() const { return dropout_rate_ > 0 ? kept_ : weights_.matrix(); }

    void drop_weights(const RandomStream& noise) {
        const Matrix& all = weights_.matrix();
        mask_.resize(all.rows, all.columns);
        kept_.resize(all.rows, all.columns);
        parallel_runs(all.rows, rows_per_task, [&](std::size_t first, std::size_t end) {
            const std::span<float> mask = mask_.row_range(first, end - first);
            draw_dropout_mask(noise, first, dropout_rate_, mask);
            std::ranges::transform(all.row_range(first, end - first), mask,
                                   kept_.row_range(first, end - first).begin(), std::multiplies());
        });
    }

    Trainable weights_;
    float dropout_rate_;
    Matrix mask_;
    Matrix kept_;
    BatchProducts products_;
};

}  // namespace

std::unique_ptr<Synapses> plain_synapses(Trainable weights, float dropout_rate) {
    return std::make_unique<PlainSynapses>(std::move(weights), dropout_rate);
}

}  // namespace coinsim
