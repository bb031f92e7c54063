#include <algorithm>
#include <cmath>

#include <coinsim/models/crossbar/tally.hpp>

namespace coinsim {
namespace {

constexpr std::size_t most_batches = 10;

/// 1, 2, 3, 5, 7, 10, 20, 30, ... and the end.
std::vector<std::size_t> checkpoints_up_to(std::size_t samples) {
    std::vector<std::size_t> checkpoints;
    for (std::size_t decade = 1; decade < samples; decade *= 10) {
        for (const std::size_t digit : {1, 2, 3, 5, 7}) {
            if (digit * decade < samples) {
                checkpoints.push_back(digit * decade);
            }
        }
    }
    checkpoints.push_back(samples);
    return checkpoints;
}

void add_softmax(std::span<const float> logits, float greatest, double* scores,
                 float* batch_scores) {
    thread_local std::vector<float> weights;
    weights.resize(logits.size());
    float total = 0;
    for (std::size_t i = 0; i < logits.size(); ++i) {
        total += weights[i] = std::exp(logits[i] - greatest);
    }
    for (std::size_t i = 0; i < logits.size(); ++i) {
        scores[i] += weights[i] / total;
        if (batch_scores != nullptr) {
            batch_scores[i] += weights[i] / total;
        }
    }
}

}  // namespace

Tally::Tally(const Schedule& schedule, const VoteRules& rules)
    : classes_(rules.outputs.size()),
      samples_(schedule.samples),
      combine_(rules.combine),
      batches_(schedule.fresh_coins() ? 0 : std::min(most_batches, schedule.samples)),
      checkpoints_(checkpoints_up_to(schedule.samples)),
      taken_(schedule.inputs),
      checkpoints_passed_(schedule.inputs),
      votes_(schedule.inputs * classes_),
      scores_(votes_.size()),
      logits_(rules.keeps_logits ? votes_.size() : 0),
      batch_scores_(votes_.size() * batches_),
      winners_(schedule.inputs * checkpoints_.size()) {}

void Tally::add(std::size_t input, std::size_t sample, std::span<const float> logits) {
    const std::size_t winner = winner_of(logits);
    double* scores = &scores_[input * classes_];
    float* batch_scores =
        batches_ == 0
            ? nullptr
            : &batch_scores_[(input * batches_ + sample * batches_ / samples_) * classes_];
    if (!logits_.empty()) {
        std::ranges::copy(logits, &logits_[input * classes_]);
    }
    ++votes_[input * classes_ + winner];
    if (combine_ == Combine::softmax) {
        add_softmax(logits, logits[winner], scores, batch_scores);
    } else {
        ++scores[winner];
        if (batch_scores != nullptr) {
            ++batch_scores[winner];
        }
    }
    if (++taken_[input] == checkpoints_[checkpoints_passed_[input]]) {
        winners_[input * checkpoints_.size() + checkpoints_passed_[input]++] =
            winner_of(scores_of(input));
    }
}

std::size_t Tally::winner_at(std::size_t input, std::size_t checkpoint) const {
    return checkpoint < checkpoints_passed_[input]
               ? winners_[input * checkpoints_.size() + checkpoint]
               : winner_of(scores_of(input));
}

}  // namespace coinsim
