#include "sim/toy_study.hpp"

namespace coinsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Studies = ToyStudy;

TEST_F(Studies, AMisspeltKeySuggestsTheNearestName) {
    EXPECT_THAT(refused(R"("repeets": 2)"),
                AllOf(HasSubstr("study.json"), HasSubstr("\"repeats\"")));
    EXPECT_THAT(refused(R"("devise": {})"), HasSubstr("\"device\""));
    EXPECT_THAT(refused(R"("sweep": {"device.bias_bit": [1, 2]})"), HasSubstr("\"bias_bits\""));
    EXPECT_THAT(refusal([&] { run("", {"workload.bitz=2"}); }),
                AllOf(HasSubstr("--set"), HasSubstr("\"bits\"")));
}

TEST_F(Studies, AKeyThatNoPointUsesIsAnError) {
    EXPECT_THAT(refused(R"("device": {"rounding": "up"})"),
                HasSubstr("device.rounding is not used"));
}

TEST_F(Studies, PointsThatDifferOnlyInAnUnusedKeyRunOnce) {
    const Json results =
        run(R"("sweep": {"device.bias_bits": [null, 4], "device.rounding": ["up", "down"]})");
    EXPECT_EQ(column(results["points"], "swept", "device.rounding").dump(),
              R"([null,"up","down"])");
}

TEST_F(Studies, AConstantThatPricesNothingIsAnErrorThatKeepsTheResults) {
    EXPECT_THAT(refused(R"("hardware": {"technology": {"row_drive_j": 1, "latch_j": 1}})"),
                HasSubstr("hardware.technology.row_drive_j is not used"));
    EXPECT_THAT(saved("results.csv"), HasSubstr("accuracy"));
    EXPECT_EQ(refused(R"("hardware": {"technology": {"latch_j": 1}})"), "");
}

TEST_F(Studies, EveryPointIsCheckedBeforeTheFirstRuns) {
    EXPECT_THAT(refused(R"("sweep": {"workload.fault": ["none", "check"]})"),
                AllOf(HasSubstr("the toy refuses"), HasSubstr("workload.fault=check")));
    EXPECT_THAT(refused(R"("sweep": {"workload.bits": [1, 99]})"), HasSubstr("from 1 to 16"));
    EXPECT_FALSE(std::filesystem::exists(options.out));
}

TEST_F(Studies, AnOverrideHoldsASweptKeyStillOrAddsOne) {
    const Json results = run(R"("sweep": {"workload.bits": [1, 2]})",
                             {"workload.bits=5", "sweep.workload.x=[0, 1, 2]"});
    EXPECT_EQ(results["swept"].dump(), R"(["workload.x"])");
    EXPECT_EQ(column(results["points"], "figures", "flips").dump(), "[5000.0,5000.0,5000.0]");
}

TEST_F(Studies, AnOverrideHoldsAKeyOfAGroupStillAndLeavesARandomGroupsOwnSeed) {
    const Json results = run(R"("sweep": {
        "together": {"seed": [1, 2], "device": [{"bias_bits": 1}, {}], "workload.x": [0, 1]},
        "random": {"points": 1, "seed": 3, "workload.y": [0, 1]}})",
                             {"seed=5", R"(device={"bias_bits": 4})"});
    EXPECT_EQ(results["swept"].dump(), R"(["workload.x","workload.y"])");
    EXPECT_EQ(column(results["points"], "resolved", "seed").dump(), "[5,5]");
    EXPECT_EQ(results["study"]["sweep"]["random"]["seed"], 3);
}

TEST_F(Studies, PathsThatAnOverrideVariesStartAtTheWorkingDirectory) {
    for (const std::string section : {"sweep", "relax"}) {
        const Design design = study("", {section + R"(.workload.input=["a.txt", "b.txt"])"})
                                  .design({{"workload.input", "a.txt"}});
        EXPECT_EQ(design.resolution.resolved["workload"]["input"],
                  (std::filesystem::current_path() / "a.txt").string());
    }
}

TEST_F(Studies, KeysInsideASweptDeviceStillApply) {
    folder.write("coarse.json", R"({"bias_bits": 2, "min_probability": 0.1})");
    const Json results = run(
        R"("sweep": {"device.min_probability": [0.2], "device": ["coarse.json", {"bias_bits": 3}]})",
        {"device.rounding=up"});
    for (const int row : {0, 1}) {
        const Json& device = results["points"][row]["resolved"]["device"];
        EXPECT_EQ(device["bias_bits"], 2 + row);
        EXPECT_EQ(device["min_probability"], 0.2);
        EXPECT_EQ(device["rounding"], "up");
    }
}

TEST_F(Studies, ANewerFormatIsRefused) {
    EXPECT_THAT(refused(R"("format": 2, "novelty": 1)"), HasSubstr("newer coinsim"));
}

}  // namespace
}  // namespace coinsim::test
