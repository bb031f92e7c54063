#include <cmath>

#include "small_networks.hpp"
#include "support/experiment.hpp"
#include "support/scratch_data.hpp"

namespace coinsim {
namespace {

using testing::HasSubstr;

Outcome run_small(const std::string& network, const test::ScratchData& data,
                  const std::string& workload, const std::string& rest = "") {
    const test::ScratchFolder folder;
    return test::run_experiment(fmt::format(
        R"({{"workload": {{"type": "sampled_network", "network": "{}", "data": "{}", {}}}{}}})",
        test::small_network(folder, network).string(), data.path().string(), workload, rest));
}

std::vector<int> votes_in(const Outcome& outcome) {
    return values_as<int>(outcome.arrays.at("votes"));
}

test::ScratchData small_whole_images() {
    std::vector<float> values(40 * 100);
    const RandomStream stream;
    stream.gaussians(0, 0, values);
    std::ranges::transform(values, values.begin(), [](float x) { return std::round(x); });
    return {values, {4, 5, 5}};
}

TEST(SampledConvolution, SureCoinsGiveTheDeterministicAnswer) {
    const test::ScratchData data = small_whole_images();
    const std::vector<int> expected =
        votes_in(run_small("sure_weights", data, R"("sampling": "none")"));
    for (const std::string keys :
         {R"("weight_scaling": "none")",
          R"("weight_scaling": "none", "kernel_sampling": "per_use")",
          R"("weight_scaling": "none", "layers": [2, -1], "coins_per_synapse": 4)"}) {
        EXPECT_EQ(votes_in(run_small("sure_weights", data, R"("samples": 1, )" + keys)), expected)
            << keys;
    }
}

/// One coin of 0.5 meets four ones, and class 1 wins only if all four get through.
TEST(SampledConvolution, AKernelFlipsOnceOrAtEveryUse) {
    const test::ScratchData ones(std::vector<float>(4, 1), {1, 2, 2});
    const std::string keys =
        R"("samples": 4000, "weight_scaling": "none", "layers": "convolutions")";
    const Outcome once = run_small("one_coin", ones, keys);
    const Outcome every = run_small("one_coin", ones, keys + R"(, "kernel_sampling": "per_use")");
    // Four standard errors.
    EXPECT_NEAR(votes_in(once)[1], 4000 / 2.0, 4 * std::sqrt(4000 / 4.0));
    EXPECT_NEAR(votes_in(every)[1], 4000 / 16.0, 4 * std::sqrt(4000 * 15 / 256.0));
    EXPECT_EQ(once.figure("flips").value, 4000);
    EXPECT_EQ(every.figure("flips").value, 4 * 4000);
}

TEST(SampledConvolution, TheBlockSizeChangesNothing) {
    const test::ScratchData data = small_whole_images();
    for (const std::string kernel : {"per_input", "per_use"}) {
        const std::string keys = R"("samples": 5, "limit": 7, "kernel_sampling": ")" + kernel + '"';
        const std::string noisy = R"(, "device": {"min_probability": 0.2})";
        const Outcome whole = run_small("sure_weights", data, keys, noisy);
        const Outcome single =
            run_small("sure_weights", data, keys, noisy + R"(, "simulation": {"block": 1})");
        EXPECT_EQ(votes_in(whole), votes_in(single));
        EXPECT_EQ(whole.figure("cycles").value, single.figure("cycles").value);
        EXPECT_EQ(whole.figure("energy_j").value, single.figure("energy_j").value);
    }
}

TEST(SampledConvolution, RefusesUnknownLayersAndSharedFlipsAtEveryUse) {
    const test::ScratchData ones(std::vector<float>(4, 1), {1, 2, 2});
    EXPECT_THAT(test::refusal([&] { run_small("one_coin", ones, R"("layers": 3)"); }),
                HasSubstr("2 \"Gemm2\": dense, 4×2"));
    EXPECT_THAT(test::refusal([&] {
                    run_small("one_coin", ones, R"("kernel_sampling": "per_use")",
                              R"(, "hardware": {"inputs_per_flip": "all"})");
                }),
                HasSubstr("inputs_per_flip"));
}

}  // namespace
}  // namespace coinsim
