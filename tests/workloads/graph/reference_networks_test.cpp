// The counts of correct answers are onnxruntime's.

#include <algorithm>

#include <gtest/gtest.h>

#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/graph/onnx_import.hpp>

#include "support/files.hpp"

namespace coinsim {
namespace {

int correct_answers(const std::string& network, const std::filesystem::path& name,
                    const DataOptions& options = {}, std::size_t limit = 10000) {
    const Graph graph = import_onnx(test::data_path("networks/" + network + ".onnx"));
    const DataSet set = open_data(name, Split::test, options, graph.input_shape, limit);
    std::vector<float> inputs(set.size() * element_count(graph.input_shape));
    set.read(0, set.size(), inputs);
    const std::vector<float> logits = evaluate(graph, inputs, set.size());
    int correct = 0;
    for (std::size_t i = 0; i < set.size(); ++i) {
        const float* row = &logits[i * 10];
        correct += std::max_element(row, row + 10) - row == set.labels()[i] ? 1 : 0;
    }
    return correct;
}

const DataOptions mnist_standardised{.input_mean = {0.1307}, .input_std = {0.3081}};

TEST(SlowReferenceNetworks, DenseOnesScoreAsUnderOnnxruntime) {
    SKIP_WITHOUT_DATA();
    EXPECT_NEAR(correct_answers("mnist_paper", "mnist"), 9644, 2);
    EXPECT_NEAR(correct_answers("fashion_paper", "fashion-mnist"), 8361, 2);
    EXPECT_NEAR(correct_answers("fashion_plain", "fashion-mnist"), 8792, 2);
    EXPECT_NEAR(correct_answers("fashion_mlp_pytorch", "fashion-mnist"), 7585, 2);
    EXPECT_NEAR(correct_answers("mnist_mlp_pytorch", "mnist", mnist_standardised), 9254, 2);
}

/// On the first inputs only. scripts/check-networks takes all of them.
TEST(SlowReferenceNetworks, ConvolutionalOnesScoreAsUnderOnnxruntime) {
    SKIP_WITHOUT_DATA();
    EXPECT_EQ(correct_answers("fashion_vgg", "fashion-mnist", {}, 1000), 924);
    EXPECT_EQ(correct_answers("mnist_cnn_bn_pytorch", "mnist", mnist_standardised, 1000), 990);
    EXPECT_EQ(correct_answers("mnist_cnn_cntk", "mnist", {}, 1000), 984);
    EXPECT_EQ(correct_answers("mnist_cnn_keras2onnx", "mnist", {}, 1000), 978);
    EXPECT_EQ(correct_answers(
                  "cifar10_resnet20_pytorch", "cifar10/test_first1000.bin",
                  {.input_mean = {0.485, 0.456, 0.406}, .input_std = {0.229, 0.224, 0.225}}, 200),
              179);
}

}  // namespace
}  // namespace coinsim
