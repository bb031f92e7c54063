#include <cmath>

#include <gtest/gtest.h>

#include <coinsim/workloads/network/training/onnx_export.hpp>

#include "support/experiment.hpp"
#include "support/scratch_data.hpp"

namespace coinsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;

DenseLayer dense_layer(const std::vector<float>& weights, const std::vector<float>& bias,
                       bool relu = false) {
    DenseLayer layer{{weights.size() / bias.size(), bias.size()}, {1, bias.size()}, relu};
    std::ranges::copy(weights, layer.weights.values.begin());
    std::ranges::copy(bias, layer.bias.values.begin());
    return layer;
}

/// A network and its inputs in files. Every label is 0.
class SmallStudy {
public:
    SmallStudy(const DenseNetwork& network, const std::vector<float>& inputs,
               const OnnxMetadata& metadata = {})
        : width_(network.layers[0].weights.rows),
          data_(inputs, {width_}),
          network_(folder_.write("net.onnx", dense_onnx(network, {width_}, metadata))) {}

    Outcome run(std::string_view workload, std::string_view rest = R"("seed": 1)",
                std::uint64_t repeat = 0) const {
        return test::run_experiment(
            fmt::format(
                R"({{"workload": {{"type": "sampled_network", "network": "{}", "data": "{}", "input_scale": 1, {}}}, {}}})",
                network_.string(), data_.path().string(), workload, rest),
            repeat);
    }

private:
    std::size_t width_;
    test::ScratchFolder folder_;
    test::ScratchData data_;
    std::filesystem::path network_;
};

double value_of(const Outcome& outcome, std::string_view figure) {
    return outcome.figure(figure).value.value();
}

void expect_share(const Outcome& outcome, double p, double samples) {
    EXPECT_NEAR(value_of(outcome, "single_sample_accuracy"), p,
                4 * std::sqrt(p * (1 - p) / samples));
}

/// Class 0 wins exactly when the coin of `weight` shows 1.
SmallStudy one_coin_study(float weight, float input = 1, const OnnxMetadata& metadata = {}) {
    return {{{dense_layer({weight, 0}, {0, 0.5F})}}, {input}, metadata};
}

TEST(SampledNetwork, EachRoundingSetsTheCoinToItsOwnLevel) {
    const SmallStudy study = one_coin_study(0.375F);
    const char* workload = R"("weight_scaling": "none", "samples": 20000)";
    expect_share(study.run(workload), 0.375, 20000);
    for (const auto& [rounding, p] : {std::pair{"nearest", 0.5}, {"down", 0.25}, {"up", 0.5}}) {
        expect_share(
            study.run(workload,
                      fmt::format(R"("device": {{"bias_bits": 2, "rounding": "{}"}})", rounding)),
            p, 20000);
    }
}

TEST(SampledNetwork, ANegativeWeightTimesANegativeInputIsPositive) {
    expect_share(one_coin_study(-0.3F, -0.7F).run(R"("weight_scaling": "none", "samples": 20000)"),
                 0.3, 20000);
}

TEST(SampledNetwork, AnUnscaledWeightBeyondOneIsRefusedByLayer) {
    const SmallStudy study = one_coin_study(-1.5F);
    EXPECT_THAT(test::refusal([&] { study.run(R"("weight_scaling": "none")"); }),
                AllOf(HasSubstr("layer \""), HasSubstr("-1.5"), HasSubstr("weight_scaling")));
}

TEST(SampledNetwork, AutomaticScalingLeavesAloneANetworkTrainedForCoins) {
    const SmallStudy study = one_coin_study(0.2F, 1, {{"coinsim.trained_for_coins", "true"}});
    expect_share(study.run(R"("samples": 20000)"), 0.2, 20000);
}

TEST(SampledNetwork, MoreCoinsForASynapseAverageAsABinomial) {
    // Two of three coins must show 1 to pass one half.
    const Outcome outcome = one_coin_study(0.4F).run(
        R"("weight_scaling": "none", "samples": 20000, "coins_per_synapse": 3)");
    expect_share(outcome, 3 * 0.16 * 0.6 + 0.064, 20000);
    EXPECT_EQ(value_of(outcome, "flips"), 20000 * 2 * 3);
}

TEST(SampledNetwork, DropoutKeepsNeuronsOrWeightsAndRescalesThem) {
    // One hidden value of 1 feeds both classes. Class 0 wins if it is kept there, as 1/0.7, while
    // class 1 has only its bias of 1.4. With both kept, class 1 wins.
    const SmallStudy study({{dense_layer({1}, {0}, true), dense_layer({1, 0.5F}, {0, 1.4F})}}, {1});
    const auto run = [&](const char* sampling) {
        return study.run(
            fmt::format(R"("sampling": "{}", "dropout_rate": 0.3, "samples": 20000)", sampling));
    };
    expect_share(run("weight_dropout"), 0.7 * 0.3, 20000);
    expect_share(run("neuron_dropout"), 0, 20000);
    EXPECT_EQ(value_of(run("weight_dropout"), "flips"), 2 * 20000);
    EXPECT_EQ(value_of(run("neuron_dropout"), "flips"), 20000);
}

TEST(SampledNetwork, TheInt8BaselineChargesOneMultiplyAndAddForEachWeight) {
    const SmallStudy study({{dense_layer({1, 0, 0, 1, 1, 1}, {0, 0})}}, {1, 2, 3, 4, 5, 6});
    const Outcome outcome = study.run(R"("samples": 3)");
    double arithmetic_j = 0;
    for (const LedgerLine& line : outcome.baselines.at("int8")) {
        arithmetic_j += line.price.name.starts_with("int8") ? line.total() : 0;
    }
    EXPECT_NEAR(arithmetic_j, 2 * 6 * 0.23e-12, 1e-20);
    EXPECT_GT(total_of(outcome.baselines.at("cmos_sampled")), total_of(outcome.energy));
}

TEST(SampledNetwork, WithNoSamplingThereAreNoCoins) {
    const Outcome outcome = one_coin_study(0.6F).run(R"("sampling": "none")");
    EXPECT_EQ(value_of(outcome, "accuracy"), 1);
    EXPECT_EQ(value_of(outcome, "flips"), 0);
    EXPECT_FALSE(outcome.figure("flip_interval_s").value);
    EXPECT_THAT(test::refusal([] {
                    one_coin_study(0.6F).run(R"("sampling": "none")",
                                             R"("device": {"bias_bits": 2})");
                }),
                HasSubstr("device is not used"));
}

TEST(SampledNetwork, EarlyStoppingReportsWhatItSavedAndNeedsFreshCoins) {
    const SmallStudy study = one_coin_study(1);
    const Outcome full = study.run(R"("weight_scaling": "none", "samples": 100)");
    const char* stopping = R"("weight_scaling": "none", "samples": 100, "stop_confidence": 0.99)";
    const Outcome early = study.run(stopping);
    EXPECT_EQ(value_of(early, "time_s"), value_of(full, "time_s"));
    EXPECT_LT(value_of(early, "mean_samples"), 10);
    for (const auto& [figure, saved] : {std::pair{"flips", "flips_saved"},
                                        {"energy_j", "energy_saved_j"},
                                        {"busy_cycles", "busy_cycles_saved"}}) {
        EXPECT_DOUBLE_EQ(value_of(early, figure) + value_of(early, saved), value_of(full, figure));
    }
    EXPECT_THAT(
        test::refusal([&] { study.run(stopping, R"("hardware": {"inputs_per_flip": 2})"); }),
        HasSubstr("fresh coins"));
}

}  // namespace
}  // namespace coinsim
