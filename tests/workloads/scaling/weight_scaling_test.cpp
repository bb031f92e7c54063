#include <algorithm>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/core/parallel.hpp>
#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/network/scaling/covering_scales.hpp>
#include <coinsim/workloads/network/scaling/weight_scaling.hpp>

#include "support/scratch_data.hpp"

namespace coinsim {
namespace {

std::vector<float> normal_values(std::size_t count, std::uint64_t seed) {
    std::vector<float> values(count);
    RandomStream(seed).gaussians(0, 0, values);
    return values;
}

Affine normal_layer(std::size_t rows, std::size_t columns, std::uint64_t seed) {
    return {rows, columns, normal_values(rows * columns, seed), std::vector<float>(columns)};
}

Node node_of(const Affine& layer, bool relu) {
    return {"layer", {0}, {layer.columns}, std::make_shared<Affine>(layer), {}, relu};
}

CrossbarScales scales_of(const Graph& graph, const std::vector<float>& inputs, std::size_t coins) {
    const test::ScratchData data(inputs, graph.input_shape);
    return choose_scales(graph, std::vector<std::size_t>{0}, data.open(), coins).at(0);
}

RC_GTEST_PROP(CoveringScales, CoverEveryWeightAtAnyMagnitude, (std::uint8_t seed)) {
    Affine layer = normal_layer(*rc::gen::inRange(1, 20), *rc::gen::inRange(1, 20), seed);
    const float magnitude = std::pow(10.0F, *rc::gen::inRange(-12, 12));
    for (float& weight : layer.weights) {
        weight *= magnitude * *rc::gen::element(0.0F, 1e-4F, 1.0F);
    }
    const CoveringScales scales = covering_scales(layer, std::vector<float>(layer.rows, seed % 3));
    for (std::size_t i = 0; i < layer.weights.size(); ++i) {
        const float scale = scales.row(i / layer.columns) * scales.columns[i % layer.columns];
        RC_ASSERT(std::isnormal(scale) && std::abs(layer.weights[i]) <= scale * 1.0001F);
    }
}

TEST(CoveringScales, MakeWeightsOfRankOneCertain) {
    const Affine layer{2, 3, {1, -2, 4, 0.25F, 0.5F, -1}, {0, 0, 0}};
    const std::vector<float> power{1, 1};
    EXPECT_NEAR(total_coin_variance(layer, power, covering_scales(layer, power)), 0, 1e-4);
}

TEST(CoveringScales, LetAQuietRowTakeTheLargeScale) {
    // The loud row can be certain, whatever the quiet one holds. Column maxima would miss that.
    const Affine layer{2, 2, {1, 1, 10, 1}, {0, 0}};
    const CoveringScales scales = covering_scales(layer, std::vector{1.0F, 0.0F});
    EXPECT_NEAR(scales.row(0) * scales.columns[0], 1, 0.2);
    EXPECT_NEAR(scales.row(0) * scales.columns[1], 1, 0.2);
}

TEST(CoveringScales, LeaveOutRowsThatGainNothing) {
    const Affine layer{2, 2, {1, 0.5F, 0.5F, 1}, {0, 0}};
    EXPECT_TRUE(covering_scales(layer, std::vector{1.0F, 1.0F}).rows.empty());
}

TEST(WeightScaling, TheBiasTakesBackWhatNoiseAddsThroughARelu) {
    const Affine layer = normal_layer(40, 8, 1);
    const std::vector<float> inputs = normal_values(1000 * 40, 2);
    const CrossbarScales scales = scales_of({{40}, {node_of(layer, true)}}, inputs, 1);
    // With standard normal inputs a sum is normal, and E max(0, N(b, σ²)) = b Φ(b/σ) + σ φ(b/σ).
    double exact = 0;
    double noisy = 0;
    for (std::size_t row = 0; row < 40; ++row) {
        const float scale = (scales.rows.empty() ? 1 : scales.rows[row]) * scales.columns[0];
        exact += std::pow(layer.weights[row * 8], 2);
        noisy += std::min(std::abs(layer.weights[row * 8]), scale) * scale;
    }
    const auto mean_output = [](double bias, double variance) {
        const double z = bias / std::sqrt(2 * variance);
        return bias * std::erfc(-z) / 2 +
               std::sqrt(variance / 2 / std::numbers::pi) * std::exp(-z * z);
    };
    EXPECT_NEAR(mean_output(scales.bias[0], noisy) / mean_output(0, exact), 1, 0.04);
}

TEST(WeightScaling, ManyCoinsNeedNoCorrection) {
    const Graph graph{{30}, {node_of(normal_layer(30, 20, 1), true)}};
    const std::vector<float> inputs = normal_values(200 * 30, 2);
    EXPECT_LT(std::ranges::max(scales_of(graph, inputs, 1).bias), -0.2);
    for (const float bias : scales_of(graph, inputs, 1'000'000).bias) {
        EXPECT_NEAR(bias, 0, 1e-3);
    }
}

TEST(WeightScaling, AConvolutionOfOneTapIsADenseLayer) {
    const Node dense = node_of(normal_layer(6, 5, 1), false);
    Node convolution = dense;
    convolution.shape = {4, 5};
    convolution.window = Window{.x = {.length = 4, .positions = 4}, .channels = 6};
    const std::vector<float> inputs = normal_values(40 * 6, 2);
    const CrossbarScales expected = scales_of({{6}, {dense}}, inputs, 1'000'000);
    const CrossbarScales scales = scales_of({{4, 6}, {convolution}}, inputs, 1'000'000);
    EXPECT_EQ(scales.rows, expected.rows);
    EXPECT_EQ(scales.columns, expected.columns);
}

TEST(WeightScaling, ThreadsChangeNothing) {
    const Graph graph{{30}, {node_of(normal_layer(30, 20, 1), true)}};
    const std::vector<float> inputs = normal_values(50 * 30, 2);
    with_threads(1, [&, expected = scales_of(graph, inputs, 1)] {
        EXPECT_EQ(scales_of(graph, inputs, 1).bias, expected.bias);
    });
}

}  // namespace
}  // namespace coinsim
