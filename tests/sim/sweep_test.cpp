#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/sim/study/range.hpp>
#include <coinsim/sim/study/sweep.hpp>

#include "sim/toy_study.hpp"

namespace coinsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Sweeps : public ToyStudy {
protected:
    Json values(const std::string& sweep, const char* key) const {
        const Sweep points(study(R"("sweep": )" + sweep), Catalogue());
        Json found = Json::array();
        for (std::size_t point = 0; point < points.size(); ++point) {
            found.push_back(points.values(point).at(key));
        }
        return found;
    }

    std::string range(const char* key, const char* given) const {
        return values(fmt::format(R"({{"{}": {}}})", key, given), key).dump();
    }

    std::string refused_sweep(const std::string& sweep) const {
        return refused(R"("sweep": )" + sweep);
    }
};

TEST_F(Sweeps, AGridChangesItsLastKeyFastest) {
    const char* grid = R"({"workload.bits": [1, 2], "workload.x": [0, 3, 5]})";
    EXPECT_EQ(values(grid, "workload.bits").dump(), "[1,1,1,2,2,2]");
    EXPECT_EQ(values(grid, "workload.x").dump(), "[0,3,5,0,3,5]");
}

TEST_F(Sweeps, RangesGiveRoundNumbers) {
    EXPECT_EQ(range("workload.x", R"({"from": -0.1, "to": 0.3, "steps": 5})"),
              "[-0.1,0.0,0.1,0.2,0.3]");
    EXPECT_EQ(range("workload.x", R"({"from": 0, "to": 0.3, "step": 0.1})"), "[0.0,0.1,0.2,0.3]");
    EXPECT_EQ(range("workload.x", R"({"from": 1, "to": 0, "step": 0.4})"), "[1.0,0.6,0.2]");
    EXPECT_EQ(range("workload.x", R"({"from": 0.001, "to": 1, "steps": 4, "scale": "log"})"),
              "[0.001,0.01,0.1,1.0]");
}

TEST_F(Sweeps, RangesOfAnIntegerKeyHoldDistinctIntegers) {
    EXPECT_EQ(range("workload.bits", R"({"from": 1, "to": 4})"), "[1,2,3,4]");
    EXPECT_EQ(range("workload.bits", R"({"from": 1, "to": 4, "steps": 9, "scale": "log"})"),
              "[1,2,3,4]");
}

TEST_F(Sweeps, KeysMoveTogether) {
    const char* sweep =
        R"({"together": {"workload.bits": [1, 2], "workload.x": [5, 6]}, "seed": [1, 2]})";
    EXPECT_EQ(values(sweep, "workload.bits").dump(), "[1,1,2,2]");
    EXPECT_EQ(values(sweep, "workload.x").dump(), "[5,5,6,6]");
}

TEST_F(Sweeps, ALargerRandomSampleStartsWithTheSmallerOne) {
    const auto sample = [&](int points, int seed) {
        return values(fmt::format(R"({{"random": {{"points": {}, "seed": {},
            "workload.x": {{"from": 0, "to": 1}}}}}})",
                                  points, seed),
                      "workload.x");
    };
    Json larger = sample(6, 1);
    larger.erase(5);
    EXPECT_EQ(larger, sample(5, 1));
    EXPECT_NE(larger, sample(5, 2));
}

TEST_F(Sweeps, RandomSamplesAreUniformOnTheirScale) {
    const char* sweep = R"({"random": {"points": 4000, "workload.bits": {"from": 1, "to": 4},
        "workload.x": {"from": 1e-4, "to": 1, "scale": "log"}}})";
    const Json bits = values(sweep, "workload.bits");
    const Json x = values(sweep, "workload.x");
    const double tolerance = 4 * std::sqrt(4000 * 0.25 * 0.75);  // 4 standard errors
    EXPECT_NEAR(std::count(bits.begin(), bits.end(), 1), 1000, tolerance);
    EXPECT_NEAR(std::count(bits.begin(), bits.end(), 4), 1000, tolerance);
    EXPECT_NEAR(std::count_if(x.begin(), x.end(), [](double value) { return value < 1e-3; }), 1000,
                tolerance);
}

TEST_F(Sweeps, BadFormsAreRefusedWithTheKeyAndTheFix) {
    EXPECT_THAT(refused_sweep(R"({"workload.x": 3})"),
                AllOf(HasSubstr("study.json"), HasSubstr("workload.x"), HasSubstr("[1, 2, 4]")));
    EXPECT_THAT(refused_sweep(R"({"workload.x": []})"), HasSubstr("empty"));
    EXPECT_THAT(refused_sweep(R"({"workload.x": {"from": 0, "to": 1}})"), HasSubstr("steps"));
    EXPECT_THAT(refused_sweep(R"({"workload.x": {"from": 0, "to": 1, "stepz": 3}})"),
                HasSubstr("Did you mean"));
    EXPECT_THAT(
        refused_sweep(R"({"workload.x": {"from": 0, "to": 1, "steps": 3, "scale": "log"}})"),
        HasSubstr("above 0"));
    EXPECT_THAT(refused_sweep(R"({"together": {"workload.x": [1], "workload.y": [1, 2]}})"),
                HasSubstr("equally many"));
    EXPECT_THAT(refused_sweep(R"({"workload.x": [1], "together": {"workload.x": [2]}})"),
                HasSubstr("twice"));
    EXPECT_THAT(refused_sweep(R"({"repeats": [1, 2]})"), HasSubstr("whole study"));
}

TEST_F(Sweeps, AbsurdSweepsAreRefused) {
    EXPECT_THAT(refused_sweep(R"({"workload.x": {"from": 0, "to": 1, "step": 1e-300}})"),
                HasSubstr("limit is 1000000"));
    EXPECT_THAT(refused_sweep(R"({"seed": {"from": 1, "to": 2000},
                                  "workload.samples": {"from": 1, "to": 2000}})"),
                HasSubstr("limit is 1000000"));
}

RC_GTEST_PROP(Ranges, KeepTheirEndsAndTheirOrder, ()) {
    const double from = *rc::gen::inRange(1, 1000) / 8.0;
    const double to = from + *rc::gen::inRange(1, 1000);
    const std::size_t steps = *rc::gen::inRange(2, 50);
    const char* scale = *rc::gen::arbitrary<bool>() ? "log" : "linear";
    const std::vector<Json> values =
        listed_values({{"from", from}, {"to", to}, {"steps", steps}, {"scale", scale}}, "", false);
    RC_ASSERT(values.size() == steps);
    RC_ASSERT(values.front().get<double>() == from && values.back().get<double>() == to);
    RC_ASSERT(std::is_sorted(values.begin(), values.end()));
}

}  // namespace
}  // namespace coinsim::test
