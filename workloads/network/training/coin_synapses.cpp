#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/training/batch_products.hpp>
#include <coinsim/workloads/network/training/matrix_arithmetic.hpp>
#include <coinsim/workloads/network/training/synapses.hpp>

namespace coinsim {
namespace {

class CoinSynapses : public Synapses {
public:
    CoinSynapses(Trainable weights, CoinResponse response, float bonus)
        : weights_(std::move(weights)),
          response_(std::move(response)),
          bonus_per_weight_(bonus * response_.fresh_share / weights_.matrix().values.size()),
          mean_(weights_.matrix()),
          variance_(weights_.matrix()) {
        refresh_moments(0, mean_.rows);
    }

    void forward(const Matrix& x, const TrainingStep& step, Matrix& sums) override {
        squares_.resize(x.rows, x.columns);
        parallel_by_size(x.rows, x.columns, [&](std::size_t first, std::size_t end) {
            elements(squares_).middleRows(first, end - first) =
                elements(x).middleRows(first, end - first).square();
        });
        products_.find_zeros(x);
        products_.forward({{x, mean(), sums}, {squares_, variance_, sum_variance_}});
        leverage_.resize(sums.rows, sums.columns);
        parallel_runs(sums.rows, 25, [&](std::size_t first, std::size_t end) {
            add_noise(step.noise, first, end - first, sums);
        });
        has_variance_slope_ = false;
    }

    void backward(const Matrix& x, const Matrix& sums_slope, Matrix& x_slope) override {
        multiply_backward(sums_slope, mean(), x_slope);
        multiply_backward(variance_slope(sums_slope), variance_, squares_slope_);
        elements(x_slope) += 2 * elements(x) * elements(squares_slope_);
    }

    void learn(const Matrix& x, const Matrix& sums_slope, const TrainingStep& step) override {
        const Matrix& slope = variance_slope(sums_slope);
        parallel_runs(x.columns, rows_per_task, [&](std::size_t first, std::size_t end) {
            thread_local Matrix gradient;
            thread_local Matrix by_variance;
            gradient.resize(end - first, slope.columns);
            by_variance.resize(end - first, slope.columns);
            products_.weight_gradient(x, sums_slope, first, gradient);
            products_.weight_gradient(squares_, slope, first, by_variance);
            add_variance_gradient(weights_.matrix().row_range(first, end - first),
                                  by_variance.values.data(), bonus_per_weight_,
                                  gradient.values.data());
            weights_.descend(gradient.values, step, first);
            refresh_moments(first, end - first);
        });
    }

    Matrix weights() const override {
        Matrix rounded = weights_.matrix();
        for (float& weight : rounded.values) {
            weight = response_.rounded(weight);
        }
        return rounded;
    }

private:
    /// The gradient passes straight through the device's response, as if it were the identity.
    const Matrix& mean() const { return response_.mean.empty() ? weights_.matrix() : mean_; }

    void refresh_moments(std::size_t first, std::size_t rows) {
        coin_moments(weights_.matrix().row_range(first, rows), response_.mean,
                     mean_.row_range(first, rows).data(), variance_.row_range(first, rows).data());
    }

    void add_noise(const RandomStream& noise, std::size_t first, std::size_t rows, Matrix& sums) {
        noise.gaussians(first, 0, leverage_.row_range(first, rows));
        const auto variance = elements(sum_variance_).middleRows(first, rows);
        auto leverage = elements(leverage_).middleRows(first, rows);
        leverage *= 0.5F * (variance + 1e-4F).rsqrt();
        elements(sums).middleRows(first, rows) += 2 * leverage * variance;
    }

    const Matrix& variance_slope(const Matrix& sums_slope) {
        if (!std::exchange(has_variance_slope_, true)) {
            elements(leverage_) *= elements(sums_slope);
        }
        return leverage_;
    }

    Trainable weights_;
    CoinResponse response_;
    float bonus_per_weight_;
    Matrix mean_;
    Matrix variance_;
    BatchProducts products_;
    Matrix squares_;
    Matrix squares_slope_;
    Matrix sum_variance_;
    Matrix leverage_;  ///< d sum / d variance = ε / 2σ, and then the variance's slope.
    bool has_variance_slope_ = false;
};

}  // namespace

std::unique_ptr<Synapses> coin_synapses(Trainable weights, const CoinResponse& response,
                                        float bonus) {
    return std::make_unique<CoinSynapses>(std::move(weights), response, bonus);
}

}  // namespace coinsim
