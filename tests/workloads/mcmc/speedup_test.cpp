#include "workloads/mcmc/studies.hpp"

namespace coinsim::mcmc {
namespace {

Outcome run_synthetic(std::string_view keys, std::string_view hardware = "{}") {
    return run_on_file(test::source_path("examples/mcmc/synthetic.csv"),
                       fmt::format(R"("target": "y", {})", keys),
                       fmt::format(R"("hardware": {})", hardware));
}

TEST(Speedup, ThePlainDoubleSamplerIsItsOwnBaseline) {
    const Outcome outcome = run_synthetic(R"("sampler": "double", "draws": 200)");
    for (const char* figure : {"speedup", "speedup_interleaved", "speedup_same_screening"}) {
        EXPECT_EQ(value_of(outcome, figure), 1) << figure;
    }
    EXPECT_FALSE(outcome.figure("bright_fraction").value);
}

TEST(Speedup, TheAreaRatioCountsTheMemoryThatTheBudgetLeavesOut) {
    const Outcome own = run_synthetic(R"("draws": 200)");
    const Outcome baseline = run_synthetic(R"("sampler": "double", "draws": 200)");
    EXPECT_DOUBLE_EQ(value_of(own, "area_ratio"),
                     value_of(own, "area_m2") / value_of(baseline, "area_m2"));
    EXPECT_GT(value_of(own, "area_ratio"), 1);
}

/// The tolerance is three standard errors of the ratio of two estimated sample sizes.
TEST(SlowSpeedup, EachFigureIsTheRatioOfTwoRunsOnThatHardware) {
    const Outcome outcome = run_synthetic(R"("draws": 10000)");
    for (const auto& [figure, hardware] : std::vector<std::pair<std::string, std::string>>{
             {"speedup", "{}"},
             {"speedup_interleaved", R"({"interleave": true})"},
             {"speedup_equal_bandwidth", R"({"interleave": true, "limit_bandwidth": true})"}}) {
        const Outcome own = run_synthetic(R"("comparison_draws": 0)", hardware);
        const Outcome baseline =
            run_synthetic(R"("sampler": "double", "comparison_draws": 0)", hardware);
        const double ratio = value_of(own, "ess_per_cycle") / value_of(baseline, "ess_per_cycle");
        EXPECT_NEAR(value_of(outcome, figure) / ratio, 1, 0.2) << figure;
    }
}

TEST(SlowSpeedup, TwoDigitsOfMnistConvergeWithNoTuning) {
    SKIP_WITHOUT_DATA();
    const Outcome outcome = test::run_experiment(
        R"({"workload": {"type": "mcmc", "data": "mnist", "classes": [7, 9], "limit": 2000}})");
    EXPECT_THAT(outcome.arrays.at("draws").shape, testing::ElementsAre(4, 10000, 13));
    EXPECT_THAT(outcome.warnings, testing::IsEmpty());
    EXPECT_EQ(value_of(outcome, "posterior_mean_error_low"), 0);
    EXPECT_GT(value_of(outcome, "speedup"), 4.76);  // Liu, Mingas and Bouganis
}

}  // namespace
}  // namespace coinsim::mcmc
