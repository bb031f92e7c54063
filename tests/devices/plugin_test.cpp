#include <gtest/gtest.h>

#include <coinsim/core/plugin.hpp>

#include "devices/flips.hpp"
#include "support/files.hpp"

namespace coinsim::test {
namespace {

using testing::ContainsRegex;

std::string plugin_refusal(std::string_view name) {
    return refusal([&] { load_plugin(fmt::format("{}/lib{}.so", TEST_PLUGINS, name)); });
}

TEST(Plugin, TheExampleLoadsTwiceAndKeepsItsState) {
    ASSERT_EQ(plugin_refusal("trap"), "");
    ASSERT_EQ(plugin_refusal("trap"), "");
    const Flips flips(with_noise(R"("trap": {"shift": 2, "dwell_time_s": 1e-7})"), {64, 64}, 1000);
    const double variance = std::pow(std::tanh(1), 2);
    EXPECT_NEAR(flips.correlation(1), variance * std::exp(-0.02), 0.005);
    EXPECT_NEAR(flips.correlation(50), variance * std::exp(-1), 0.012);
}

TEST(Plugin, EveryFaultOfALibraryNamesIt) {
    for (int attempt = 0; attempt < 2; ++attempt) {
        EXPECT_THAT(plugin_refusal("absent"), ContainsRegex("libabsent.so: there is no such file"));
        EXPECT_THAT(plugin_refusal("wrong_abi"), ContainsRegex("libwrong_abi.so .*version 9999"));
        EXPECT_THAT(plugin_refusal("unmarked"), ContainsRegex("libunmarked.so .*COINSIM_PLUGIN"));
        EXPECT_THAT(plugin_refusal("missing_function"),
                    ContainsRegex("function.so .*never_defined"));
        EXPECT_THAT(plugin_refusal("empty"), ContainsRegex("libempty.so adds no model"));
        EXPECT_THAT(plugin_refusal("duplicate_name"), ContainsRegex("name.so adds .*\"drift\""));
    }
    EXPECT_THAT(device_refusal(with_noise(R"("innocent": {})")), ContainsRegex("no noise model"));
    EXPECT_THAT(refusal([] { load_plugin(source_path("examples/plugin/trap.cpp")); }),
                ContainsRegex("trap.cpp cannot be loaded"));
}

TEST(Plugin, ABadProbabilityNamesTheModelAndItsLibrary) {
    ASSERT_EQ(plugin_refusal("bad_values"), "");
    EXPECT_EQ(device_refusal(R"({"type": "root", "square": 1})"), "");
    EXPECT_THAT(device_refusal(R"({"type": "root", "square": 4})"),
                ContainsRegex("\"root\" of plug-in .*libbad_values.so gave a probability of 2"));
    EXPECT_THAT(device_refusal(R"({"type": "root", "square": -1})"),
                ContainsRegex("libbad_values.so gave a probability of -?nan"));
}

}  // namespace
}  // namespace coinsim::test
