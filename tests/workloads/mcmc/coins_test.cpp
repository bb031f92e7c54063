// What faulty coins do to a posterior, and whether the run says so.
#include "workloads/mcmc/studies.hpp"

namespace coinsim::mcmc {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// One parameter, whose posterior is nearly normal with variance 2ψ′(50).
Outcome run_on_device(std::string_view device, std::string_view keys = R"("draws": 2500)",
                      int coins = 256) {
    return run_on_table("y\n" + repeated("0\n1\n", 50), keys,
                        fmt::format(R"("device": {}, "hardware": {{"coins": {}}})", device, coins));
}

constexpr double true_sd = 0.2010;

TEST(McmcCoins, IdealCoinsAreExactAndUnconditioned) {
    const Outcome outcome = run_on_device("{}");
    EXPECT_EQ(value_of(outcome, "exact"), 1);
    EXPECT_THAT(outcome.warnings, testing::IsEmpty());
    EXPECT_THAT(outcome.preamble, Contains("Coin conditioning: none"));
    EXPECT_LT(value_of(outcome, "posterior_mean_error_high"), 0.1);
}

TEST(McmcCoins, ACoarseAcceptTestWidensThePosterior) {
    const Outcome outcome =
        run_on_device("{}", R"("sampler": "double", "uniform_bits": 4, "draws": 5000)");
    EXPECT_GT(summary_of(outcome, "sd", 0), 1.1 * true_sd);
    EXPECT_GT(value_of(outcome, "posterior_sd_error_low"), 0.1);
    EXPECT_EQ(value_of(outcome, "exact"), 0);
}

TEST(McmcCoins, RawBiasNarrowsThePosteriorAndIsFlagged) {
    const Outcome outcome = run_on_device(
        R"({"noise": {"offset": {"p": 0.1}}, "conditioning": {"von_neumann": false}})");
    EXPECT_LT(summary_of(outcome, "sd", 0), 0.93 * true_sd);
    EXPECT_NEAR(value_of(outcome, "coin_fault"), 0.2, 0.002);
    EXPECT_EQ(value_of(outcome, "exact"), 0);
    EXPECT_THAT(outcome.warnings, Contains(HasSubstr("bias of 0.2")));
}

TEST(McmcCoins, EvenAShortRunSeesCorrelation) {
    const Outcome outcome = run_on_device(
        R"({"noise": {"autocorrelation": {"rho": 0.01}}, "conditioning": {"spacing": 1}})",
        R"("draws": 10)");
    EXPECT_THAT(outcome.warnings, Contains(HasSubstr("correlation from flip to flip")));
}

TEST(SlowMcmcCoins, TheDefaultConditioningMakesFaultyDevicesExact) {
    for (const auto& [device, conditioning] : std::vector<std::pair<std::string, std::string>>{
             {R"({"noise": {"offset": {"p": 0.1}}})", "von Neumann"},
             {R"({"noise": {"autocorrelation": {"rho": 0.3}}})", "one flip in 6, von Neumann"},
             {R"({"type": "telegraph", "dwell_time_s": 1e-8, "period_s": 1e-9})", "one flip in 35"},
             // (0.819 + 0.3 × 0.181)^51 is the first power below 0.001.
             {R"({"type": "telegraph", "dwell_time_s": 1e-8, "period_s": 1e-9,
                  "noise": {"autocorrelation": {"rho": 0.3}}})",
              "one flip in 51"},
             {R"({"noise": {"neighbour": {"rho": 0.1}}})", "XOR of 4"},
             {R"({"noise": {"stuck": {"at_1": 0.02}}})", "XOR of 4"}}) {
        const Outcome outcome = run_on_device(device, R"("draws": 2500, "comparison_draws": 0)");
        EXPECT_THAT(outcome.preamble, Contains(HasSubstr(conditioning)));
        EXPECT_EQ(value_of(outcome, "exact"), 1) << device;
        expect_moments(outcome, 0, 0, true_sd);
    }
}

TEST(McmcCoins, DeadCoinsLeaveTheEffectiveSizeUndefined) {
    const Outcome outcome = run_on_device(
        R"({"noise": {"stuck": {"at_0": 1}}, "conditioning": {"xor": 1}})", R"("draws": 10)");
    for (const char* figure : {"ess", "ess_per_cycle", "speedup", "posterior_mean_error_high"}) {
        EXPECT_FALSE(outcome.figure(figure).value) << figure;
    }
    EXPECT_EQ(value_of(outcome, "exact"), 0);
}

/// 16 screening steps need 16 times the coins, and gain less than that.
TEST(McmcCoins, TooFewCoinsTakeTheSpeedUpAway) {
    const Outcome starved = run_on_device(R"({"period_s": 1e-6})", R"("draws": 1000)", 16);
    EXPECT_GT(value_of(starved, "stall_fraction"), 0.9);
    EXPECT_LT(value_of(starved, "speedup"), 0.5);
}

}  // namespace
}  // namespace coinsim::mcmc
