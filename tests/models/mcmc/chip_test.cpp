#include <gtest/gtest.h>

#include <coinsim/core/files.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/chip.hpp>

#include "models/mcmc/posteriors.hpp"
#include "support/files.hpp"
#include "support/settings.hpp"

namespace coinsim::mcmc {
namespace {

/// 2000 points and 13 parameters, so that a lane has 6 + 4 stages.
class ChipTest : public testing::Test {
protected:
    ChipRun run() const {
        return run_chip(chip, posterior, *make_lane(posterior, chip.design.lane), job);
    }

    static double pace(const ChipRun& result) { return result.sample.cycles_per_iteration(); }

    void use_firefly(int screening_steps) {
        chip.design = {
            {Arithmetic::fixed_point, 10}, chip.design.lattice, screening_steps, {}, 0x1p-9, 4};
    }

    Posterior posterior = random_posterior(2000, 13);
    Chip chip{{.lattice = Lattice::with_step(0.66)}};
    Job job{.schedule = {.chains = 1, .draws = 100}};
};

double summed(const std::vector<LedgerLine>& lines, const std::vector<std::string>& components) {
    double sum = 0;
    for (const LedgerLine& line : lines) {
        sum += std::ranges::count(components, line.component) > 0 ? line.total() : 0;
    }
    return sum;
}

TEST_F(ChipTest, TheDoubleSamplerTakesAPassItsDepthAndAnAcceptTest) {
    EXPECT_EQ(pace(run()), 2000 / 4 + 8 * 10 + 2 + 20);
    chip.design.screening_steps = 16;
    EXPECT_NEAR(pace(run()), 16 * (13 + 10) + 602, 30);  // A few passes are skipped.
}

TEST_F(ChipTest, InterleavedChainsKeepTheLanesBusy) {
    chip.block.interleave = true;
    job.schedule.chains = 4;
    EXPECT_EQ(pace(run()), 2000 / 4);
    use_firefly(0);
    job.schedule = {.chains = 32, .draws = 20};
    const ChipRun result = run();
    EXPECT_NEAR(pace(result), ceil_div(2000, result.plan.pass_lanes), 1);
}

TEST_F(ChipTest, LimitedBandwidthSetsThePaceOfNarrowLanes) {
    use_firefly(0);
    chip.block.interleave = chip.block.limit_bandwidth = true;
    job.schedule = {.chains = 8, .draws = 20};
    const ChipRun result = run();
    const double pass = 2000.0 * result.plan.pass_lane.point_bits / (64 * 13 * 4);
    EXPECT_GT(pace(result), pass);
    EXPECT_LT(pace(result), 1.1 * pass);
}

TEST_F(ChipTest, OneFireflyChainWaitsForTheCorrectionLane) {
    use_firefly(0);
    const ChipRun result = run();
    const double evaluations = result.sample.bright_points / 100.0 + 2 * 2000.0 / 512;
    EXPECT_EQ(result.plan.correction_lanes, 2);
    EXPECT_NEAR(pace(result), evaluations / 2 + 8 * 10 + 40 + 20, 2);
}

TEST_F(ChipTest, FireflyFillsTheDoubleSamplersAreaCoinsIncluded) {
    const double budget = summed(run().ledger.area_lines(), {"lanes"});
    use_firefly(16);
    for (const std::size_t coins : {256, 16384}) {
        chip.block.coins = coins;
        const ChipRun result = run();
        const double area =
            summed(result.ledger.area_lines(),
                   {"lanes", "correction lanes", "proposal", "coins", "bias", "coin supply"});
        EXPECT_LE(area, budget);
        EXPECT_GT(area + result.plan.pass_lane.circuit.area_m2({}), budget);
    }
    chip.block.coins = 1 << 18;
    EXPECT_THAT(test::refusal([&] { run(); }), testing::HasSubstr("hardware.double_lanes"));
}

TEST_F(ChipTest, SlowCoinsStallTheBlock) {
    EXPECT_LT(run().stall_cycles, 40);
    chip.device = test::configured<Device>(R"({"period_s": 2e-8})");
    chip.block.coins = 2;
    chip.block.fifo_bits = 128;
    const ChipRun result = run();
    EXPECT_NEAR(result.cycles, result.coins_dealt * 20.0 / 2, 0.3 * result.cycles);
    EXPECT_EQ(result.cycles - result.stall_cycles, 101 * 602);
    EXPECT_NEAR(result.flips, result.coins_dealt, 200);
}

TEST_F(ChipTest, BlockSizeAndTracingChangeNothing) {
    use_firefly(4);
    chip.device = test::configured<Device>(
        R"({"period_s": 5e-8, "noise": {"drift": {"sigma": 0.3, "time_constant_s": 1e-6}}})");
    const test::ScratchFolder folder;
    for (const bool interleave : {false, true}) {
        chip.block.interleave = interleave;
        job = {.schedule = {.chains = 3, .draws = 30}};
        const ChipRun whole = run();
        job.schedule.block = 1;
        job.trace = folder.path() / "block.vcd";
        const ChipRun stepped = run();
        EXPECT_EQ(stepped.sample.draws, whole.sample.draws);
        EXPECT_EQ(stepped.cycles, whole.cycles);
        EXPECT_EQ(total_of(stepped.ledger.energy_lines()), total_of(whole.ledger.energy_lines()));
        EXPECT_THAT(read_file(*job.trace), testing::HasSubstr("bright_points"));
    }
}

}  // namespace
}  // namespace coinsim::mcmc
