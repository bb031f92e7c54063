#include <algorithm>
#include <cmath>

#include <coinsim/core/files.hpp>
#include <coinsim/workloads/network/graph/channel_kernel.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/graph/onnx_import.hpp>

#include "small_networks.hpp"
#include "support/settings.hpp"
#include "support/simd.hpp"

namespace coinsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Graph small_graph(const std::string& name) {
    return import_onnx(test::small_network(test::ScratchFolder(), name));
}

void expect_recorded_logits(const std::string& name, const std::string& file) {
    const Graph graph = import_onnx(test::small_network(test::ScratchFolder(), name, file));
    const std::vector<float> expected = test::recorded<float>(name + ".y", file);
    const float tolerance = 1e-5F * (std::ranges::max(expected) - std::ranges::min(expected));
    test::on_every_simd_target([&] {
        EXPECT_THAT(evaluate(graph, test::recorded<float>(name + ".x", file), 3),
                    testing::Pointwise(testing::FloatNear(tolerance), expected))
            << name;
    });
}

TEST(OnnxImport, EachExportersFileGivesTheLogitsOfItsFramework) {
    for (const char* exporter : {"keras", "tf2onnx", "torchscript", "dynamo"}) {
        expect_recorded_logits(exporter, "exports.npz");
    }
}

class RecordedNetwork : public testing::TestWithParam<const char*> {};

TEST_P(RecordedNetwork, GivesTheLogitsOfOnnxruntime) {
    expect_recorded_logits(GetParam(), "networks.npz");
}

INSTANTIATE_TEST_SUITE_P(Onnx, RecordedNetwork,
                         testing::Values("convolutions", "signal", "pools", "residual",
                                         "channels_last", "fixed_batch", "activations",
                                         "selections"));

TEST(Sigmoid, AgreesWithTheLibrarysExponential) {
    std::vector<float> x{-1e30F, 1e30F, NAN};
    for (int step = -3000; step <= 3000; ++step) {
        x.push_back(0.01F * static_cast<float>(step));
    }
    test::on_every_simd_target([&] {
        std::vector<float> y(x.size());
        apply_sigmoid(x, y.data());
        EXPECT_THAT(std::vector(y.begin(), y.begin() + 3),
                    ElementsAre(testing::FloatNear(0, 1e-30), 1, testing::IsNan()));
        for (std::size_t i = 3; i < x.size(); ++i) {
            ASSERT_NEAR(y[i] * (1 + std::exp(-double{x[i]})), 1, 2e-6) << x[i];
        }
    });
}

TEST(OnnxImport, LeavesOneNodeForEachLayer) {
    for (const char* name : {"fixed_batch", "channels_last"}) {
        const Graph graph = small_graph(name);
        ASSERT_EQ(graph.nodes.size(), 2);
        EXPECT_TRUE(graph.nodes[0].affine && graph.nodes[0].relu);
        EXPECT_TRUE(graph.nodes[1].affine && !graph.nodes[1].relu);
    }
}

TEST(OnnxImport, RefusesFaultsByName) {
    const auto refusal = [](const char* name) { return test::refusal([&] { small_graph(name); }); };
    EXPECT_THAT(refusal("unsupported"),
                AllOf(HasSubstr("unsupported.onnx"), HasSubstr("\"wave\" (Sin)")));
    EXPECT_THAT(refusal("not_a_number"), HasSubstr("\"c0\" holds NaN"));
    EXPECT_THAT(refusal("misfit"), HasSubstr("3×1 do not fit an input of shape 1×2"));
    EXPECT_THAT(refusal("vast"), HasSubstr("past the limit"));
    EXPECT_THAT(refusal("wide_pad"), HasSubstr("pads by 70000"));
    EXPECT_THAT(refusal("outside"), HasSubstr("outside the model's folder"));
    EXPECT_THAT(refusal("side_file"), HasSubstr("copy that file beside it"));
}

TEST(OnnxImport, ReadsASideFileButFollowsNoLinkOutOfTheFolder) {
    const test::ScratchFolder folder;
    const auto file = test::small_network(folder, "side_file");
    const std::array<float, 3> stored{9, 2, -3};
    const auto side =
        folder.write("weights", {reinterpret_cast<const char*>(stored.data()), sizeof stored});
    EXPECT_THAT(import_onnx(file).nodes[0].affine->weights, ElementsAre(2, -3));
    EXPECT_THAT(onnx_side_files(file), ElementsAre(canonical(side)));

    const test::ScratchFolder other;
    create_symlink(side, other.path() / "weights");
    EXPECT_THAT(test::refusal([&] { import_onnx(test::small_network(other, "side_file")); }),
                HasSubstr("outside"));
}

TEST(OnnxImport, ADamagedFileRunsOrIsRefused) {
    const test::ScratchFolder folder;
    std::size_t refused = 0;
    for (const char* name : {"pools", "channels_last"}) {
        const std::string whole = read_file(test::small_network(folder, name));
        for (std::size_t place = 0; place < whole.size(); place += 3) {
            std::string damaged = whole;
            damaged[place] = static_cast<char>(damaged[place] ^ 1 << place % 4);
            refused += test::refusal([&] {
                           const Graph graph = import_onnx(folder.write("damaged.onnx", damaged));
                           evaluate(graph, std::vector<float>(element_count(graph.input_shape)), 1);
                       }).empty()
                           ? 0
                           : 1;
        }
    }
    EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace coinsim
