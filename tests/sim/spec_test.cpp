#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/sim/spec/search.hpp>
#include <coinsim/sim/spec/spec.hpp>

#include "sim/toy_study.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;

class SlowSpecs : public ToyStudy {
protected:
    Json specify(double accuracy, const std::string& members) const {
        return find_specification(
            study(fmt::format(R"("require": {{"accuracy": {{"at_least": {}}}}}, {})", accuracy,
                              members)),
            options);
    }

    /// The passing rows of a sweep over every design that the search could have tried.
    std::vector<Json> exhaustive(const Json& found, double accuracy) const {
        Json given = found["study"];
        given["sweep"] = found["ladders"];
        const Json results = run_study(Study(given, {"study.json", folder.path()}), options);
        std::vector<Json> passing;
        std::copy_if(results["points"].begin(), results["points"].end(),
                     std::back_inserter(passing),
                     [&](const Json& row) { return row["figures"]["accuracy"] >= accuracy; });
        return passing;
    }
};

TEST_F(SlowSpecs, MatchesAnExhaustiveSweepWithAFifthOfTheEvaluations) {
    const Json found =
        specify(0.851, R"("relax": {"workload.bits": [8, 1], "workload.x": [0, 2]})");
    int fewest_bits = 8;
    double largest_x = 0;
    bool corner_passes = false;
    for (const Json& row : exhaustive(found, 0.851)) {
        const int bits = row["swept"]["workload.bits"];
        const double x = row["swept"]["workload.x"];
        fewest_bits = x == 0 ? std::min(fewest_bits, bits) : fewest_bits;
        largest_x = bits == 8 ? std::max(largest_x, x) : largest_x;
        const bool is_corner = row["swept"] == found["together"];
        corner_passes = corner_passes || is_corner;
        EXPECT_TRUE(is_corner || found["together"]["workload.bits"] < bits ||
                    found["together"]["workload.x"] > x)
            << "looser: " << row["swept"];
    }
    EXPECT_EQ(found["limits"]["workload.bits"], fewest_bits);
    EXPECT_EQ(found["limits"]["workload.x"], largest_x);
    EXPECT_TRUE(corner_passes);
    EXPECT_LE(5 * found["evaluations"].get<int>(), found["grid_points"]);
    EXPECT_THAT(saved("spec.json"), HasSubstr("x at most 950 mV"));
}

TEST_F(SlowSpecs, FindsALooseValueWhereTheStrictEndFails) {
    const Json found = specify(0.88, R"("workload": {"dip": [8, 7, 6]},
                                        "relax": {"workload.bits": [8, 1], "workload.y": [0, 1]})");
    EXPECT_EQ(found["limits"].dump(), R"({"workload.bits":3,"workload.y":0.56})");
    EXPECT_EQ(found["holds_from"]["workload.bits"], 5);
    EXPECT_THAT(found["data_sheet"].dump(), HasSubstr("bits from 3 to 5"));
}

TEST_F(SlowSpecs, SaysSoWhenNoValueWillDo) {
    const Json found = specify(0.99, R"("relax": {"workload.bits": [8, 1]})");
    EXPECT_EQ(found["verdict"], "fail");
    EXPECT_TRUE(found["limits"]["workload.bits"].is_null());
    EXPECT_THAT(found["data_sheet"].dump(), HasSubstr("No value will do"));
}

TEST_F(SlowSpecs, SaysSoWhenTheRunIsTooShortToTell) {
    const Json found =
        specify(0.93, R"("workload": {"width": 0.05}, "relax": {"workload.bits": [8, 1]})");
    EXPECT_EQ(found["verdict"], "undecided");
    EXPECT_TRUE(found["together"]["workload.bits"].is_null());
    EXPECT_THAT(found["data_sheet"].dump(), HasSubstr("too short to tell"));
}

TEST_F(SlowSpecs, NoiseSeldomLetsADesignThroughThatTrulyFails) {
    constexpr double true_limit = (0.95 - 0.4 / 256 - 0.0005 - 0.9) / 0.1;
    int too_loose = 0;
    for (int seed = 0; seed < 6; ++seed) {
        const Json found = specify(0.9, fmt::format(R"("workload": {{"scatter": 0.005}}, "seed": {},
                                                       "relax": {{"workload.y": [0, 1]}})",
                                                    seed));
        const double y = found["together"]["workload.y"];
        too_loose += y > true_limit ? 1 : 0;
        EXPECT_GT(y, true_limit - 0.2);  // Four standard deviations of one run.
        EXPECT_EQ(found["answers"][0]["trials"].back()["fresh_seeds"], true);
    }
    EXPECT_EQ(too_loose, 0);
}

TEST_F(SlowSpecs, MinimiseFindsTheCheapestDesignOfAnExhaustiveSweep) {
    const Json found = specify(0.9, R"("minimise": "energy_j",
        "relax": {"workload.bits": [8, 1], "workload.samples": [1000, 1]})");
    const auto energy = [](const Json& row) { return row["figures"]["energy_j"].get<double>(); };
    EXPECT_EQ(found["together"], std::ranges::min(exhaustive(found, 0.9), {}, energy)["swept"]);
}

TEST_F(SlowSpecs, ASweepHasOneAnswerForEachPointAndTheirBreakEvenFlipEnergy) {
    const Json found =
        specify(0.9, R"("minimise": "energy_j", "relax": {"workload.samples": [100, 1]},
        "sweep": {"workload.y": [0, 0.3]},
        "hardware": {"technology": {"coin_write_j": 1e-15, "latch_j": 2e-15}})");
    const Json& answers = found["answers"];
    EXPECT_EQ(answers[0]["together"]["workload.samples"], 12);
    EXPECT_EQ(answers[1]["together"]["workload.samples"], 30);
    // 12 samples × (8 flips × e + 2 fJ) = 30 samples × (8 × 1 fJ + 2 fJ)
    EXPECT_NEAR(answers[0]["break_even"][0]["flip_energy_j"], 2.875e-15, 1e-24);
}

TEST_F(SlowSpecs, BadQuestionsAreRefusedWithTheFix) {
    const auto refused_spec = [&](const std::string& members) {
        return refusal([&] { find_specification(study(members), options); });
    };
    const std::string relax = R"("relax": {"workload.bits": [8, 1]})";
    const std::string require = R"("require": {"accuracy": {"at_least": 0.9}}, )";
    EXPECT_THAT(refused_spec(relax), HasSubstr("require is missing"));
    EXPECT_THAT(refused_spec(R"("require": {"acuracy": {"at_least": 0.9}}, )" + relax),
                HasSubstr("Did you mean \"accuracy\""));
    EXPECT_THAT(refused_spec(R"("require": {"accuracy": 0.9}, )" + relax), HasSubstr("at_least"));
    EXPECT_THAT(refused_spec(require + R"("relax": {"workload.bits": [8, 0]})"),
                HasSubstr("from 1 to 16"));
    EXPECT_THAT(refused_spec(require + R"("relax": {"workload.bitz": [8, 1]})"),
                HasSubstr("\"bits\""));
    EXPECT_THAT(
        refused_spec(require + R"("relax": {"workload.y": {"from": 0, "to": 1, "step": 2}})"),
        HasSubstr("only one value"));
    EXPECT_THAT(refused_spec(require + relax + R"(, "sweep": {"workload.bits": [1]})"),
                HasSubstr("both swept and relaxed"));
}

struct TabulatedExaminer : spec::Examiner {
    std::vector<bool> passes;

    spec::Score verify(const spec::Rungs& design) override {
        return passes[design[0]] ? spec::Score{spec::Verdict::pass, 1}
                                 : spec::Score{spec::Verdict::fail, -1};
    }

    std::vector<spec::Score> score(const std::vector<spec::Rungs>& designs) override {
        std::vector<spec::Score> scores(designs.size());
        std::ranges::transform(designs, scores.begin(),
                               [&](const auto& design) { return verify(design); });
        return scores;
    }
};

RC_GTEST_PROP(SpecSearch, FindsTheLoosestPassOfAShortLadderOfAnyShape, ()) {
    TabulatedExaminer examiner;
    examiner.passes = *rc::gen::container<std::vector<bool>>(*rc::gen::inRange(2, 17),
                                                             rc::gen::arbitrary<bool>());
    const spec::Findings found = spec::search(examiner, {examiner.passes.size()}, false);
    const auto passing_height =
        examiner.passes.rend() - std::find(examiner.passes.rbegin(), examiner.passes.rend(), true);
    RC_ASSERT(found.limits[0].loosest.value_or(-1) + 1 == static_cast<std::size_t>(passing_height));
    RC_ASSERT(found.together.has_value() == (passing_height > 0));
}

}  // namespace
}  // namespace coinsim::test
