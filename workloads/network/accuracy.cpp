#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include <coinsim/core/statistics.hpp>
#include <coinsim/workloads/estimate.hpp>
#include <coinsim/workloads/network/accuracy.hpp>

namespace coinsim {
namespace {

double share_correct(std::span<const std::int32_t> labels,
                     const std::function<std::size_t(std::size_t)>& winner) {
    std::size_t correct = 0;
    for (std::size_t input = 0; input < labels.size(); ++input) {
        correct += winner(input) == static_cast<std::size_t>(labels[input]) ? 1 : 0;
    }
    return static_cast<double>(correct) / static_cast<double>(labels.size());
}

/// Inputs that share their coins share their luck, which a count of inputs cannot see. Leaving out
/// each batch of samples in turn (the jackknife) measures it. One sample gives no estimate.
std::optional<double> shared_coin_margin(const Tally& tally, std::span<const std::int32_t> labels) {
    if (tally.batches() < 2) {
        return tally.batches() == 0 ? std::optional(0.0) : std::nullopt;
    }
    std::vector<double> accuracies;
    std::vector<double> rest(tally.classes());
    for (std::size_t batch = 0; batch < tally.batches(); ++batch) {
        accuracies.push_back(share_correct(labels, [&](std::size_t input) {
            std::ranges::transform(tally.scores_of(input), tally.batch_scores_of(input, batch),
                                   rest.begin(), std::minus());
            return winner_of<double>(rest);
        }));
    }
    const auto count = static_cast<double>(accuracies.size());
    const double mean = std::reduce(accuracies.begin(), accuracies.end()) / count;
    double variance = 0;
    for (const double accuracy : accuracies) {
        variance += (accuracy - mean) * (accuracy - mean) * (count - 1) / count;
    }
    return student_t_quantile(0.975, count - 1) * std::sqrt(variance);
}

/// Wilson's interval over the inputs, widened by the margin of shared coins.
std::optional<Interval> accuracy_interval(double accuracy, const Tally& tally,
                                          std::span<const std::int32_t> labels) {
    const std::optional<double> margin = shared_coin_margin(tally, labels);
    if (!margin) {
        return {};
    }
    const auto count = static_cast<double>(labels.size());
    const Interval wilson = wilson_interval(accuracy * count, count);
    return Interval{std::max(0.0, accuracy - std::hypot(accuracy - wilson.low, *margin)),
                    std::min(1.0, accuracy + std::hypot(wilson.high - accuracy, *margin))};
}

double single_sample_accuracy(const Tally& tally, std::span<const std::int32_t> labels) {
    double total = 0;
    for (std::size_t input = 0; input < labels.size(); ++input) {
        total +=
            tally.votes_of(input)[labels[input]] / static_cast<double>(tally.samples_taken(input));
    }
    return total / static_cast<double>(labels.size());
}

}  // namespace

void add_accuracy(Outcome& outcome, const Tally& tally, std::span<const std::int32_t> labels) {
    const std::vector<double> samples(tally.checkpoints().begin(), tally.checkpoints().end());
    std::vector<double> accuracies;
    for (std::size_t checkpoint = 0; checkpoint < samples.size(); ++checkpoint) {
        accuracies.push_back(share_correct(
            labels, [&](std::size_t input) { return tally.winner_at(input, checkpoint); }));
    }
    add_estimate(
        outcome,
        {"accuracy", accuracies.back(), "",
         "Share of inputs whose winning class is right; one run's interval is for its chip only",
         true},
        accuracy_interval(accuracies.back(), tally, labels));
    // A mean of shares varies no more than a share of as many inputs.
    const double single = single_sample_accuracy(tally, labels);
    const auto inputs = static_cast<double>(labels.size());
    add_estimate(outcome,
                 {"single_sample_accuracy", single, "", "Mean accuracy of one sample alone"},
                 wilson_interval(single * inputs, inputs));
    outcome.tables["samples"] = {{{"samples", "", samples}, {"accuracy", "", accuracies}}};
}

}  // namespace coinsim
