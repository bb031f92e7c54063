#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include <coinsim/core/files.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/graph/onnx_import.hpp>
#include <coinsim/workloads/network/training/train.hpp>

#include "support/scratch_data.hpp"
#include "support/settings.hpp"

namespace coinsim {
namespace {

using testing::HasSubstr;

/// Three classes that no straight line parts: an exclusive or, unless a third input is on.
class Training : public testing::Test {
protected:
    static constexpr std::size_t items = 400;
    static constexpr std::size_t width = 12;

    Training() {
        RandomStream(1).uniforms(0, 0, inputs);
        for (std::size_t item = 0; item < items; ++item) {
            const std::span<float> x = std::span(inputs).subspan(item * width, width);
            for (std::size_t i = 0; i < width; ++i) {
                x[i] = static_cast<float>(item >> i % 3 & 1) * (0.8F + 0.2F * x[i]);
            }
            labels.push_back(x[2] > 0 ? 2 : static_cast<int>((x[0] > 0) != (x[1] > 0)));
        }
        data.emplace(inputs, Shape{width}, labels);
    }

    TrainingReport train(const std::string& name, const std::string& keys) const {
        return train_network(test::configured<TrainingJob>(
            fmt::format(R"({{"data": "{}", "out": "{}", "batch": 20, {}}})", data->path().string(),
                        path(name), keys)));
    }

    std::string path(const std::string& name) const { return folder.path() / name; }

    double accuracy(const std::string& name) const {
        const std::vector<float> logits = evaluate(import_onnx(path(name)), inputs, items);
        double right = 0;
        for (std::size_t item = 0; item < items; ++item) {
            const float* row = &logits[3 * item];
            right += std::max_element(row, row + 3) - row == labels[item] ? 1 : 0;
        }
        return right / items;
    }

    std::vector<float> weights(const std::string& name) const {
        std::vector<float> all;
        for (const Node& node : import_onnx(path(name)).nodes) {
            if (node.affine) {
                all.insert(all.end(), node.affine->weights.begin(), node.affine->weights.end());
            }
        }
        return all;
    }

    std::vector<float> inputs = std::vector<float>(items * width);
    std::vector<std::int32_t> labels;
    std::optional<test::ScratchData> data;
    test::ScratchFolder folder;
};

TEST_F(Training, ThePaperRecipeLearnsWithWeightsFromZeroToOne) {
    train("a.onnx", R"("recipe": "paper", "hidden": 40, "epochs": 40, "learning_rate": 0.02)");
    EXPECT_EQ(accuracy("a.onnx"), 1);
    EXPECT_THAT(weights("a.onnx"), testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
    EXPECT_TRUE(import_onnx(path("a.onnx")).trained_for_coins);
}

TEST_F(Training, ADeepNetworkLearnsOnItsDevicesLevels) {
    const auto device = folder.write("device.json", R"({"bias_bits": 1})");
    train("a.onnx",
          fmt::format(R"("hidden": [40, 20], "epochs": 10, "device": "{}")", device.string()));
    EXPECT_EQ(accuracy("a.onnx"), 1);
    EXPECT_THAT(weights("a.onnx"), testing::Each(testing::AnyOf(-1, -0.5, 0, 0.5, 1)));
}

TEST_F(Training, ASmallTableGetsEnoughSteps) {
    EXPECT_EQ(train("a.onnx", R"("hidden": 16, "limit": 40)").history.kept_epoch, 1000);
    EXPECT_EQ(accuracy("a.onnx"), 1);
}

TEST_F(Training, TheBonusKeepsCoinsUndecided) {
    const auto mean_variance = [&](double bonus) {
        train("a.onnx", fmt::format(R"("hidden": 16, "epochs": 10, "coin_bonus": {})", bonus));
        double variance = 0;
        for (const float weight : weights("a.onnx")) {
            variance += std::abs(weight) * (1 - std::abs(weight)) / (16 * (width + 3));
        }
        return variance;
    };
    EXPECT_LT(mean_variance(0), 0.15);
    EXPECT_GT(mean_variance(100), 0.24);
}

TEST_F(Training, TheSeedAloneDecidesTheNetwork) {
    const std::string keys = R"("hidden": [170, 70], "epochs": 1, "seed": )";
    with_threads(1, [&] { train("a.onnx", keys + "0"); });
    with_threads(3, [&] { train("b.onnx", keys + "0"); });
    train("c.onnx", keys + "1");
    EXPECT_TRUE(read_file(path("a.onnx")) == read_file(path("b.onnx")));
    EXPECT_NE(weights("a.onnx"), weights("c.onnx"));
}

TEST_F(Training, FineTuningKeepsTheBestEpoch) {
    train("a.onnx", R"("recipe": "paper", "hidden": 40, "epochs": 1)");
    for (const char* dropout : {"neuron", "weight"}) {
        const auto tune = [&](const std::string& name, std::size_t epochs) {
            return train(name, fmt::format(R"("from": "{}", "dropout": "{}", "epochs": {})",
                                           path("a.onnx"), dropout, epochs))
                .history;
        };
        const TrainingHistory history = tune("b.onnx", 20);
        const auto best = std::ranges::max_element(history.epochs, {}, [](const EpochScore& score) {
            return score.held_out_accuracy.value();
        });
        EXPECT_EQ(history.kept_epoch, best - history.epochs.begin() + 1);
        tune("c.onnx", history.kept_epoch);
        EXPECT_EQ(weights("b.onnx"), weights("c.onnx"));
        EXPECT_GT(accuracy("b.onnx"), accuracy("a.onnx"));
        EXPECT_FALSE(import_onnx(path("b.onnx")).trained_for_coins);
    }
}

TEST_F(Training, RefusesBadJobsAndKeepsTheOldFile) {
    folder.write("a.onnx", "old");
    const auto refusal = [&](const std::string& name, const std::string& keys) {
        return test::refusal([&] { train(name, keys); });
    };
    EXPECT_THAT(refusal("a.onnx", R"("recipe": "paper", "coin_bonus": 1)"), HasSubstr("aware"));
    EXPECT_THAT(refusal("a.onnx", R"("hidden": [60000, 60000])"), HasSubstr("--hidden"));
    EXPECT_THAT(refusal("a.onnx", R"("limit": 2, "held_out": 0.5)"), HasSubstr("more data"));
    EXPECT_THAT(refusal("a.onnx", R"("input_scale": 1e12, "input_std": 1e-12)"),
                HasSubstr("diverged"));
    EXPECT_THAT(refusal("a.onnx/b.onnx", R"("epochs": 1)"), HasSubstr("--out"));
    EXPECT_EQ(read_file(path("a.onnx")), "old");
}

}  // namespace
}  // namespace coinsim
