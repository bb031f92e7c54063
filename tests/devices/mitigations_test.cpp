#include <gtest/gtest.h>

#include "devices/flips.hpp"

namespace coinsim::test {
namespace {

std::string mitigated(std::string_view noise, std::string_view remedy) {
    return fmt::format(R"({{"noise": {{{}}}, {}}})", noise, remedy);
}

TEST(Trim, LeavesTheStandardErrorOfItsCount) {
    const Flips flips(mitigated(R"("variation": {"sigma": 0.4})", R"("trim": {"flips": 400})"),
                      {64, 32}, 2000);
    EXPECT_NEAR(variance_of(flips.cell_means()), 0.25 / 400 * 1.04 + 0.25 / 2000, 1e-4);
}

TEST(Trim, KeepsUpWithAgeingOnlyIfRepeated) {
    const auto last_bias = [](std::string_view trim) {
        return Flips(mitigated(R"("drift": {"ageing_per_s": 1e6, "age_s": 1e-6})", trim), {32, 32},
                     1000)
                   .mean(900, 100) -
               0.5;
    };
    EXPECT_NEAR(last_bias(R"("trim": {"flips": 1000})"), sigmoid(0.95) - 0.5, 0.007);
    EXPECT_NEAR(last_bias(R"("trim": {"flips": 1000, "interval_s": 1e-7})"), sigmoid(0.05) - 0.5,
                0.007);
}

TEST(Spacing, RaisesTheCorrelationToItsPower) {
    for (const char* other : {"", R"(, "common_mode": {"sigma": 0})"}) {
        const Flips flips(mitigated(R"("autocorrelation": {"rho": 0.8})" + std::string(other),
                                    R"("conditioning": {"spacing": 5})"),
                          {32, 32}, 500, {0.3F});
        EXPECT_NEAR(flips.correlation(1), std::pow(0.8, 5), 0.006);
        EXPECT_NEAR(flips.mean(), 0.3, 1.4 * flips.tolerance());
    }
}

TEST(Spacing, OfABillionFlipsWorksForASlowTelegraph) {
    const Flips flips(
        R"({"type": "telegraph", "dwell_time_s": 2, "conditioning": {"spacing": 1000000000}})",
        {32, 32}, 500, {0.5F}, 1);
    EXPECT_NEAR(flips.correlation(1), std::exp(-1), 0.006);
}

TEST(Xor, ShrinksBiasByThePilingUpLemma) {
    for (const int k : {2, 3}) {
        const Flips flips(mitigated(R"("offset": {"p": 0.2})",
                                    fmt::format(R"("conditioning": {{"xor": {}}})", k)),
                          {32, 32}, 500);
        EXPECT_NEAR(std::abs(flips.mean() - 0.5), std::pow(2, k - 1) * std::pow(0.2, k),
                    flips.tolerance());
    }
}

TEST(Xor, TurnsSharedNoiseIntoBias) {
    const Flips flips(mitigated(R"("common_mode": {"sigma": 1, "scope": "row"})",
                                R"("conditioning": {"xor": 2})"),
                      {32, 16}, 1000);
    EXPECT_NEAR(flips.mean(), 0.5 - 2 * logit_normal_variance(1), 0.004);
}

TEST(VonNeumann, RemovesBiasAtTheRateThatTheoryGives) {
    const std::string device =
        mitigated(R"("offset": {"p": 0.3})", R"("conditioning": {"von_neumann": true})");
    const Flips flips(device, {2, 9}, 20000);
    EXPECT_NEAR(flips.mean(), 0.5, flips.tolerance());
    EXPECT_NEAR(flips.correlation(1), 0, 2 * flips.tolerance());
    CoinField cell(configured<Device>(device), {{1, 1}, std::vector{0.5F}, 1e-9, RandomStream(1)});
    EXPECT_NEAR(4 * cell.intervals_taken(40000).mean / 40000, 1 / (0.8 * 0.2), 0.1);
}

TEST(VonNeumann, DoesNotRemoveCorrelation) {
    const Flips flips(
        mitigated(R"("autocorrelation": {"rho": 0.8})", R"("conditioning": {"von_neumann": true})"),
        {1, 1}, 50000);
    // After a kept pair the next differs unless the cell changed an odd number of times between
    // pairs. With change c = 0.1 that gives −c ρ / (1 − (1 − c) ρ).
    EXPECT_NEAR(flips.correlation(1), -0.1 * 0.8 / (1 - 0.9 * 0.8), 0.02);
}

TEST(Conditioning, RefusesWhatItCannotDo) {
    EXPECT_THAT(device_refusal(R"({"conditioning": {"xor": 2}})", 0.3F),
                testing::HasSubstr("fair coins only"));
    EXPECT_THAT(device_refusal(mitigated(R"("stuck": {"at_0": 1})",
                                         R"("conditioning": {"von_neumann": true})")),
                testing::HasSubstr("is stuck"));
}

}  // namespace
}  // namespace coinsim::test
