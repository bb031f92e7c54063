#include "workloads/mcmc/studies.hpp"

namespace coinsim::mcmc {
namespace {

struct BadStudy {
    std::string table;
    std::string keys;
    std::string cause;
};

TEST(McmcInput, EachFaultIsRefusedWithItsCause) {
    const std::string flat = R"("prior_sd": null)";
    const std::string linear = R"("model": "linear")";
    const std::string good = "y,x\n0,1\n1,1\n0,2\n1,2\n1,3\n";
    for (const BadStudy& study : std::vector<BadStudy>{
             {"y,x\n0,1\n0,2\n1,3\n1,4\n", flat, "separable"},
             {"y,x\n0,0\n1,0\n0,0\n1,0\n1,1\n1,1\n", flat, "separable"},
             {"y,x\n0,0\n1,0\n0,0\n", flat, "\"x\" is constant"},
             {"y,a,b\n0,1,3\n1,1,3\n0,2,5\n1,2,5\n", flat, "\"b\" is a linear combination"},
             {"y,x\n0,1\n1,\n0,2\n", flat, "line 3, column \"x\""},
             {"y,x\n0,1\nNA,1\n1,2\n", flat, "line 3, column \"y\""},
             {"y,x\n0,1\n1,red\n1,2\n", flat, "red"},
             {"y,x,note\n0,1,a\n1,1,b\n1,2,c\n", flat, "workload.predictors"},
             {"y,x\n0,1\n1,1\n2,2\n", flat, "third value, \"2\""},
             {"y,x\n1,1\n1,2\n", flat, "is always \"1\""},
             {"y,x\n0,1\n1,1e200\n", flat, "Rescale"},
             {"yy,x\n0,1\n1,1\n", flat, "\"yy\""},
             {"y,x\n3,1\n5,2\n7,3\n9,4\n11,5\n", linear, "fit \"y\" exactly"},
             {good, R"("predictors": ["y"])", "second time"},
             {good, R"("precision_bits": 20)", "at most 16"},
             {good, R"("sampler": "double", "precision_bits": 8)", "applies only when"},
             {good, R"("draws": 1000000000)", "fit in memory"},
             {good, R"("comparison_draws": 2)", "comparison_draws"}}) {
        EXPECT_THAT(test::refusal([&] { run_on_table(study.table, study.keys); }),
                    testing::HasSubstr(study.cause));
    }
}

TEST(McmcInput, ExtremeKeysGiveFiniteFigures) {
    for (const char* keys :
         {R"("draws": 4, "chains": 1, "warmup": 0)", R"("draws": 20, "precision_bits": 2)",
          R"("draws": 20, "lane": "float", "precision_bits": 2, "bound": "absolute")",
          R"("draws": 20, "lane": "float", "precision_bits": 51)",
          R"("draws": 20, "prior_sd": 1e-12)",
          R"("draws": 20, "prior_sd": 1e12, "uniform_bits": 32)",
          R"("draws": 20, "sampler": "naive", "precision_bits": 2, "uniform_bits": 1)"}) {
        const Outcome outcome = run_on_table("y,x\n0,1\n1,1\n0,2\n1,2\n1,3\n", keys,
                                             R"("hardware": {"double_lanes": 8})");
        for (const Figure& figure : outcome.figures) {
            EXPECT_TRUE(std::isfinite(figure.value.value_or(0))) << keys << ": " << figure.name;
        }
    }
}

}  // namespace
}  // namespace coinsim::mcmc
