// The weights of one dense layer under training: plain, dropped out at random, or coins.
#pragma once

#include <memory>

#include <coinsim/workloads/network/training/coin_response.hpp>
#include <coinsim/workloads/network/training/trainable.hpp>

namespace coinsim {

/// A matrix of activations has a row for each input of the batch. A slope is the loss's
/// derivative by the matrix of the same name.
class Synapses {
public:
    virtual ~Synapses() = default;

    virtual void forward(const Matrix& x, const TrainingStep& step, Matrix& sums) = 0;
    /// These two follow `forward`, in this order, with the same `x`.
    virtual void backward(const Matrix& x, const Matrix& sums_slope, Matrix& x_slope) = 0;
    virtual void learn(const Matrix& x, const Matrix& sums_slope, const TrainingStep& step) = 0;

    /// The weights to deploy.
    virtual Matrix weights() const = 0;

protected:
    /// A run of this many rows has its gradient made and used while it is in the cache.
    static constexpr std::size_t rows_per_task = 64;
};

/// With a `dropout_rate`, each batch sees one random subset of the weights.
std::unique_ptr<Synapses> plain_synapses(Trainable weights, float dropout_rate);

/// sums = x·m + ε √(x²·|m| (1 − |m|)), where m is the coins' mean and ε is standard normal. The
/// loss falls by `bonus` times the mean of |w| (1 − |w|), which keeps the coins undecided.
std::unique_ptr<Synapses> coin_synapses(Trainable weights, const CoinResponse& response,
                                        float bonus);

}  // namespace coinsim
