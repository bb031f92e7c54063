#include <cmath>

#include <gtest/gtest.h>

#include <coinsim/workloads/network/training/dense_learner.hpp>
#include <coinsim/workloads/network/training/shift.hpp>

namespace coinsim {
namespace {

Matrix spread_matrix(std::size_t rows, std::size_t columns, std::uint64_t seed) {
    Matrix matrix(rows, columns);
    RandomStream(seed).uniforms(0, 0, matrix.values);
    for (float& value : matrix.values) {
        value = value < 0.5F ? -0.2F - value : value - 0.3F;
    }
    return matrix;
}

enum class Noise { neurons, weights, coins };

/// The first step of SGD at rate 1 subtracts the gradient.
std::pair<double, DenseNetwork> one_step(const DenseNetwork& start, Noise noise) {
    std::vector<DenseLearner::Layer> layers;
    for (const DenseLayer& layer : start.layers) {
        Trainable weights(layer.weights, Optimiser::momentum);
        layers.push_back(
            {noise == Noise::coins
                 ? coin_synapses(std::move(weights), {}, 0)
                 : plain_synapses(std::move(weights), noise == Noise::weights ? 0.3F : 0),
             Trainable(layer.bias, Optimiser::momentum), layer.relu,
             noise == Noise::neurons ? 0.3F : 0, noise == Noise::coins && layer.relu});
    }
    DenseLearner learner(std::move(layers), 0.5F);
    Matrix inputs = spread_matrix(4, 5, 9);
    const double loss = learner.learn(inputs, std::vector{0, 2, 1, 2}, {0, 1, RandomStream(3)});
    return {loss, learner.network()};
}

TEST(DenseLearner, GradientsMatchFiniteDifferencesUnderEveryNoise) {
    const DenseNetwork start{{{spread_matrix(5, 6, 1), spread_matrix(1, 6, 2), true},
                              {spread_matrix(6, 3, 3), spread_matrix(1, 3, 4), false}}};
    for (const Noise noise : {Noise::neurons, Noise::weights, Noise::coins}) {
        const DenseNetwork after = one_step(start, noise).second;
        for (std::size_t layer = 0; layer < 2; ++layer) {
            const Matrix& before = start.layers[layer].weights;
            for (std::size_t i = 0; i < before.values.size(); ++i) {
                const auto loss_at = [&](float offset) {
                    DenseNetwork moved = start;
                    moved.layers[layer].weights.values[i] += offset;
                    return one_step(moved, noise).first;
                };
                EXPECT_NEAR(before.values[i] - after.layers[layer].weights.values[i],
                            (loss_at(1e-3F) - loss_at(-1e-3F)) / 2e-3, 1e-3);
            }
        }
    }
}

TEST(CoinSynapses, GiveSumsTheMeanAndVarianceOfCoins) {
    Matrix weights(2, 1);
    weights.values = {0.25F, -0.5F};
    Matrix x(20000, 2);
    for (std::size_t i = 0; i < x.values.size(); ++i) {
        x.values[i] = i % 2 == 0 ? 4 : 1;
    }
    Matrix sums;
    coin_synapses({weights, Optimiser::adam}, {}, 0)->forward(x, {0, 0, RandomStream(1)}, sums);
    double mean = 0;
    double variance = 0;
    for (const float sum : sums.values) {
        mean += sum / 20000;
        variance += (sum - 0.5) * (sum - 0.5) / 20000;
    }
    const double expected = 16 * 0.25 * 0.75 + 0.25;
    EXPECT_NEAR(mean, 0.5, 4 * std::sqrt(expected / 20000));
    EXPECT_NEAR(variance, expected, 4 * expected * std::sqrt(2.0 / 20000));
}

TEST(Adam, MovesAtItsRateUnderASteadyGradientUntilItsBound) {
    Trainable values(Matrix(1, 2), Optimiser::adam, {-0.25F, 1});
    for (std::size_t step = 0; step < 5; ++step) {
        values.descend(std::vector{-30.0F, 0.01F}, {step, 0.1F, RandomStream()});
    }
    EXPECT_NEAR(values.matrix().values[0], 0.5, 1e-5);
    EXPECT_EQ(values.matrix().values[1], -0.25F);
}

TEST(Shift, MovesAPixelToEachOfItsFourNeighbours) {
    for (const bool channels_last : {false, true}) {
        const PictureLayout picture{4, 5, 3, channels_last};
        Matrix batch(4000, 60);
        for (std::size_t item = 0; item < batch.rows; ++item) {
            batch.row_range(item, 1)[picture.index(1, 2, 1)] = 1;
        }
        shift_pictures(batch, picture, 0.4, RandomStream(1));
        const auto count_at = [&](std::size_t y, std::size_t x) {
            float count = 0;
            for (std::size_t item = 0; item < batch.rows; ++item) {
                count += batch.view()(item, picture.index(y, x, 1));
            }
            return count;
        };
        for (const float count : {count_at(0, 2), count_at(2, 2), count_at(1, 1), count_at(1, 3)}) {
            EXPECT_NEAR(count, 400, 4 * std::sqrt(4000 * 0.1 * 0.9));
        }
    }
}

}  // namespace
}  // namespace coinsim
