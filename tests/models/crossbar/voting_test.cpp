#include <cmath>

#include <gmock/gmock.h>

#include <coinsim/models/crossbar/range_finder.hpp>
#include <coinsim/models/crossbar/stop_rule.hpp>
#include <coinsim/models/crossbar/tally.hpp>

namespace coinsim {
namespace {

/// P(Binomial(trials, ½) ≤ most)
double fair_binomial_up_to(unsigned trials, unsigned most) {
    double sum = 0;
    for (unsigned k = 0; k <= most; ++k) {
        sum += std::exp(std::lgamma(trials + 1) - std::lgamma(k + 1) - std::lgamma(trials - k + 1) -
                        trials * std::log(2));
    }
    return sum;
}

TEST(StopRule, SettlesExactlyWhenThePosteriorReachesTheConfidence) {
    for (const double confidence : {0.6, 0.95, 0.999}) {
        const StopRule rule(confidence, 400);
        for (unsigned runner_up = 0; runner_up < 150; runner_up += 7) {
            for (unsigned leader = runner_up; leader < runner_up + 70; ++leader) {
                ASSERT_EQ(rule.settled(leader, runner_up, 1000),
                          fair_binomial_up_to(leader + runner_up + 1, leader) >= confidence)
                    << leader << " to " << runner_up;
            }
        }
    }
}

TEST(StopRule, SettlesOnceTheRemainingVotesCannotChangeTheWinner) {
    const StopRule rule(0.999, 100);
    EXPECT_TRUE(rule.settled(50, 46, 3));
    EXPECT_FALSE(rule.settled(50, 46, 4));
}

TEST(Tally, TiesGoToTheLowestClass) {
    Tally tally({1, 2}, {{0, 1, 2}});
    tally.add(0, 0, std::vector{0.0F, 1.0F, 2.0F});
    tally.add(0, 1, std::vector{0.0F, 2.0F, 2.0F});
    EXPECT_THAT(tally.votes(), testing::ElementsAre(0, 1, 1));
    EXPECT_EQ(tally.winner_at(0, 0), 2);
    EXPECT_EQ(tally.winner_at(0, 1), 1);
}

TEST(SlowTally, SoftmaxScoresLoseNothingOverMillionsOfSamples) {
    constexpr std::size_t samples = 3'000'000;
    Tally tally({1, samples}, {{0, 1}, Combine::softmax});
    const std::array logits{std::log(0.3F), std::log(0.7F)};
    for (std::size_t sample = 0; sample < samples; ++sample) {
        tally.add(0, sample, logits);
    }
    EXPECT_NEAR(tally.scores_of(0)[0] / samples, 0.3, 1e-6);
}

TEST(Tally, SoftmaxLetsOneSureSampleOutweighTwoDoubtfulOnes) {
    Tally tally({1, 3}, {{0, 1}, Combine::softmax});
    tally.add(0, 0, std::vector{std::log(1.5F), 0.0F});
    tally.add(0, 1, std::vector{std::log(1.5F), 0.0F});
    tally.add(0, 2, std::vector{1000.0F, 1000 + std::log(9.0F)});
    EXPECT_NEAR(tally.scores_of(0)[0], 0.6 + 0.6 + 0.1, 1e-4);
    EXPECT_EQ(tally.winner_at(0, 2), 1);
    EXPECT_THAT(tally.votes(), testing::ElementsAre(2, 1));
}

TEST(RangeFinder, CoversItsValuesWithManyLevelsAndGivesUpAnOutlierWithFew) {
    RangeFinder finder;
    finder.observe(std::vector<float>(10000, 1));
    finder.observe(std::vector{-20.0F, 0.0F});
    EXPECT_EQ(finder.best_step(255), 0.125F);
    EXPECT_EQ(finder.best_step(3), 0.5F);
}

}  // namespace
}  // namespace coinsim
