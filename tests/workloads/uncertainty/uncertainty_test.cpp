#include <algorithm>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/network/uncertainty/confusion.hpp>
#include <coinsim/workloads/network/uncertainty/measures.hpp>
#include <coinsim/workloads/network/uncertainty/thumbnail.hpp>
#include <coinsim/workloads/network/uncertainty/uncertainty.hpp>

#include "support/scratch_data.hpp"

namespace coinsim {
namespace {

using testing::ElementsAre;

/// Input i is the 2 × 2 picture (0, i, 0, 15).
Outcome scored(const ClassShares& shares, const std::vector<std::int32_t>& labels,
               const ClassShares* outside = nullptr) {
    std::vector<float> pictures;
    for (std::size_t input = 0; input < shares.inputs(); ++input) {
        pictures.insert(pictures.end(), {0, static_cast<float>(input), 0, 15});
    }
    const test::ScratchData data(pictures, {2, 2}, labels);
    Outcome outcome;
    add_uncertainty(outcome, shares, labels, outside, data.open(), {2, 2});
    return outcome;
}

template <class T = double>
std::vector<T> column_of(const Table& table, const std::string& name) {
    return std::get<std::vector<T>>(
        std::ranges::find(table.columns, name, &Table::Column::name)->values);
}

const ClassShares four_inputs{2, {0.9F, 0.1F, 0.9F, 0.1F, 0.6F, 0.4F, 0.25F, 0.75F}};

TEST(Uncertainty, UceFollowsItsDefinition) {
    // Entropies in bits: 0.468996 twice (one is wrong), 0.970951 and 0.811278, in three bins.
    const double expected = (2 * (0.5 - 0.468996) + 0.970951 + 0.811278) / 4;
    EXPECT_NEAR(scored(four_inputs, {0, 1, 0, 1}).figure("uce").value.value(), expected, 1e-6);
}

TEST(Uncertainty, UnanimousWrongVotesHaveTheWorstUce) {
    EXPECT_EQ(scored({2, {1, 0, 1, 0}}, {1, 1}).figure("uce").value, 1);
}

TEST(Uncertainty, AurocsRankByEntropy) {
    const ClassShares outside{2, {0.5F, 0.5F, 1, 0}};
    const Outcome outcome = scored(four_inputs, {0, 1, 0, 1}, &outside);
    EXPECT_DOUBLE_EQ(outcome.figure("error_auroc").value.value(), 0.5 / 3);
    EXPECT_DOUBLE_EQ(outcome.figure("ood_auroc").value.value(), 0.5);
    EXPECT_EQ(column_of(outcome.tables.at("entropy"), "out_of_distribution").back(), 1);
}

TEST(Uncertainty, UndefinedFiguresAreEmpty) {
    const Outcome outcome = scored(four_inputs, {0, 0, 0, 1});
    EXPECT_FALSE(outcome.figure("error_auroc").value);
    EXPECT_FALSE(outcome.figure("ood_auroc").value);
    EXPECT_FALSE(scored(four_inputs, {}).figure("uce").value);
}

RC_GTEST_PROP(Uncertainty, AurocIsTheShareOfPairsWon, ()) {
    const auto scores = rc::gen::nonEmpty(
        rc::gen::container<std::vector<float>>(rc::gen::cast<float>(rc::gen::inRange(0, 6))));
    const std::vector<float> positives = *scores;
    const std::vector<float> negatives = *scores;
    double wins = 0;
    for (const float positive : positives) {
        for (const float negative : negatives) {
            wins += positive > negative ? 1 : positive == negative ? 0.5 : 0;
        }
    }
    RC_ASSERT(auroc(positives, negatives).value() == wins / (positives.size() * negatives.size()));
}

TEST(Answers, TiesGoToTheLowestClassAndAUnanimousVoteHasNoRunnerUp) {
    const std::vector<Answer> answers = answers_of({3, {0.2F, 0.4F, 0.4F, 0, 0, 1}});
    EXPECT_EQ(answers[0].first, 1);
    EXPECT_EQ(answers[0].second, 2);
    EXPECT_EQ(answers[1].second, std::nullopt);
    EXPECT_EQ(answers[1].entropy, 0);
}

TEST(Confusion, CountsFirstAndSecondChoices) {
    const Table table = scored(four_inputs, {0, 1, 0, 1}).tables.at("confusion");
    EXPECT_THAT(column_of(table, "label"), ElementsAre(0, 0, 1, 1));
    EXPECT_THAT(column_of(table, "choice"), ElementsAre(0, 1, 0, 1));
    EXPECT_THAT(column_of(table, "first"), ElementsAre(2, 0, 1, 1));
    EXPECT_THAT(column_of(table, "second"), ElementsAre(0, 2, 1, 1));
}

TEST(Confusion, OfAThousandClassesKeepsTheMostConfused) {
    std::vector<Answer> answers;
    std::vector<std::int32_t> labels;
    for (std::int32_t input = 0; input < 1009; ++input) {
        labels.push_back(input < 1000 ? input : 900);
        answers.push_back({input < 1000 ? (input + 1) % 1000 : 950});
    }
    const std::vector<double> first = column_of(confusion_table(answers, labels), "first");
    EXPECT_LE(first.size(), most_confusion_classes * most_confusion_classes);
    EXPECT_EQ(std::ranges::max(first), 9);
}

TEST(Mistakes, RunFromTheSurestToTheLeastSure) {
    ClassShares shares{2, {}};
    for (int input = 0; input < 15; ++input) {
        shares.shares.insert(shares.shares.end(), {0.6F + 0.02F * input, 0.4F - 0.02F * input});
    }
    const Table table = scored(shares, std::vector(15, 1)).tables.at("mistakes");
    EXPECT_THAT(column_of(table, "input"), ElementsAre(14, 12, 10, 8, 6, 4, 2, 0));
    EXPECT_EQ(column_of<std::string>(table, "picture")[0], "2 2 0e0f");
    EXPECT_EQ(column_of<std::string>(table, "votes")[0], "0:0.880 1:0.120");
}

TEST(Thumbnail, ReadsEitherChannelOrderAndStaysSmall) {
    const std::vector<float> values{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15};
    EXPECT_EQ(thumbnail(values, {2, 2, 3}), "2 2 0123456789af");
    EXPECT_EQ(thumbnail(values, {3, 2, 2}), "2 2 04815926a37f");
    EXPECT_EQ(thumbnail(values, {12}), "");
    EXPECT_TRUE(thumbnail(std::vector<float>(784), {784}).starts_with("28 28 000"));
    EXPECT_EQ(thumbnail(std::vector<float>(3 * 224 * 224), {3, 224, 224}).size(), 6 + 3 * 32 * 32);
}

/// Half of the inputs are unanimous and err at a rate of 0.05. The rest have an entropy of 1 and
/// err at 0.6. So the UCE is (0.05 + 0.4) / 2, and the AUROC follows from Bayes' rule.
TEST(Uncertainty, IntervalsCoverTheTruthAtLeastAsOftenAsTheyClaim) {
    constexpr int trials = 200;
    const std::map<std::string, double> truths{{"uce", 0.225},
                                               {"error_auroc", (0.6 / 0.65 + 0.95 / 1.35) / 2}};
    std::map<std::string, int> covered;
    for (int trial = 0; trial < trials; ++trial) {
        std::vector<float> draws(2 * 150);
        RandomStream(trial).uniforms(0, 0, draws);
        ClassShares shares{2, {}};
        std::vector<std::int32_t> labels;
        for (std::size_t i = 0; i < draws.size(); i += 2) {
            const bool sure = draws[i] < 0.5;
            shares.shares.insert(shares.shares.end(), {sure ? 1 : 0.5F, sure ? 0 : 0.5F});
            labels.push_back(draws[i + 1] < (sure ? 0.05 : 0.6) ? 1 : 0);
        }
        const Outcome outcome = scored(shares, labels);
        for (const auto& [name, truth] : truths) {
            const double low = outcome.figure(name + "_low").value.value();
            const double high = outcome.figure(name + "_high").value.value();
            covered[name] += low < truth && truth < high && high - low < 0.3 ? 1 : 0;
        }
    }
    // Two standard errors below 95%.
    EXPECT_GE(covered["uce"], 0.92 * trials);
    EXPECT_GE(covered["error_auroc"], 0.92 * trials);
}

}  // namespace
}  // namespace coinsim
