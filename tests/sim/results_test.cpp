#include <random>

#include <coinsim/sim/store/csv.hpp>
#include <coinsim/sim/store/pooling.hpp>

#include "sim/toy_study.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Results = ToyStudy;

TEST_F(Results, EachRowHasItsFiguresLedgerAndFolder) {
    const Json results = run(R"("repeats": 2, "sweep": {"workload.x": [0, 1]})");
    const Json& row = results["points"][3];
    EXPECT_EQ(row["repeat"], 1);
    EXPECT_NEAR(row["figures"]["accuracy"], 0.95 - 0.4 / 256 - 0.1 - 0.0005, 1e-12);
    EXPECT_EQ(row["energy"][0]["count"], 8000);
    EXPECT_EQ(results["units"]["workload.x"], "V");
    EXPECT_EQ(results["summary"][1]["points"].dump(), "[2,3]");
    EXPECT_EQ(Json::parse(saved("results.json"))["points"], results["points"]);
    EXPECT_THAT(saved("results.csv"), StartsWith("point,repeat,workload.x,accuracy,accuracy_low,"));
    const std::string point = "points/" + row["point"].get<std::string>();
    EXPECT_THAT(saved(point + "/votes.npy"), HasSubstr("NUMPY"));
    EXPECT_EQ(saved(point + "/summary.csv"), "name,mean\n,\n");
}

TEST_F(Results, AFailedPointIsReportedWhileTheRestGoOn) {
    const Json results = run(R"("sweep": {"workload.fault": ["internal", "none", "input"]})");
    EXPECT_EQ(results["points"].size(), 1);
    ASSERT_EQ(results["failures"].size(), 2);
    EXPECT_EQ(results["failures"][0]["error"], "the toy broke");
    EXPECT_EQ(results["failures"][1]["is_input_error"], true);
}

TEST_F(Results, NamesStayTextInTheCsvAndTheReport) {
    run(R"("name": "</script><b>", "sweep": {"workload.label": ["=1+1", "</script><b>"]})");
    EXPECT_THAT(saved("results.csv"), HasSubstr(",'=1+1,"));
    EXPECT_THAT(saved("report.html"), Not(HasSubstr("</script><b>")));
}

TEST_F(Results, TheFilesHoldEveryRowHoweverFewAreReturned) {
    options.kept_rows = 1;
    const Json results = run(R"("repeats": 2, "sweep": {"workload.label": ["a", "b\nc"]})");
    EXPECT_EQ(results["points"].size(), 2);
    EXPECT_EQ(results["finished_points"], 2);
    EXPECT_EQ(Json::parse(saved("results.json"))["summary"][1]["points"].dump(), "[2,3]");
    EXPECT_THAT(saved("results.csv"), HasSubstr(",1,\"b\nc\",0.9"));
}

TEST(Csv, QuotesTextAndKeepsNumbersExact) {
    EXPECT_EQ(csv_line({"a,\"b\"", -1, 0.1, 1e12, nullptr, "-x", " @y", true}),
              "\"a,\"\"b\"\"\",-1,0.1,1000000000000,,'-x,' @y,true\n");
}

Json scored(double accuracy, double width) {
    return {{"accuracy", accuracy},
            {"accuracy_low", accuracy - width},
            {"accuracy_high", accuracy + width}};
}

TEST(Pooling, ScatterGivesStudentsInterval) {
    const Json pooled = pooled_figures({scored(0.80, 0), scored(0.82, 0), scored(0.84, 0)});
    EXPECT_NEAR(pooled["accuracy_high"], 0.82 + 4.302653 * 0.02 / std::sqrt(3), 1e-6);  // t tables
}

TEST(Pooling, RepeatsDoNotShrinkTheTestSetsInterval) {
    const Json pooled = pooled_figures(std::vector<Json>(50, scored(0.8, 0.01)));
    EXPECT_EQ(pooled["accuracy"], 0.8);
    EXPECT_NEAR(pooled["accuracy_low"], 0.79, 1e-12);
}

TEST(Pooling, AnAccuracyStaysAShareAndAnUndefinedFigureStaysUndefined) {
    EXPECT_EQ(pooled_figures({scored(0.7, 0), scored(0.99, 0)})["accuracy_high"], 1);
    EXPECT_TRUE(pooled_figures({{{"uce", 0.1}}, {{"uce", nullptr}}})["uce"].is_null());
}

TEST(Pooling, IntervalsCoverTheTrueMeanNineteenTimesInTwenty) {
    std::mt19937_64 generator(1);
    std::normal_distribution accuracy(0.5, 0.01);
    int covered = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::vector<Json> repeats(3);
        std::ranges::generate(repeats, [&] { return scored(accuracy(generator), 0); });
        const PooledEstimate estimate = *pooled_estimate(repeats, "accuracy");
        covered += estimate.low < 0.5 && 0.5 < estimate.high ? 1 : 0;
    }
    EXPECT_NEAR(covered, 1900, 4 * std::sqrt(2000 * 0.95 * 0.05));
}

}  // namespace
}  // namespace coinsim::test
