// What the samples of each input have said, in memory that does not grow with their number.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <coinsim/models/crossbar/schedule.hpp>

namespace coinsim {

enum class Combine { vote, softmax };

struct VoteRules {
    std::vector<std::int32_t> outputs;  ///< The network's outputs that compete, in rising order.
    Combine combine = Combine::vote;
    std::optional<double> stop_confidence;
    bool keeps_logits = false;
};

/// The place of the greatest value. A tie goes to the lowest.
template <class T>
std::size_t winner_of(std::span<const T> values) {
    std::size_t winner = 0;
    T greatest = values[0];
    for (std::size_t i = 1; i < values.size(); ++i) {
        winner = values[i] > greatest ? i : winner;
        greatest = std::max(greatest, values[i]);
    }
    return winner;
}

/// Different inputs may be added from different threads. An input's samples come in order.
class Tally {
public:
    Tally(const Schedule& schedule, const VoteRules& rules);

    void add(std::size_t input, std::size_t sample, std::span<const float> logits);

    std::size_t inputs() const { return taken_.size(); }
    std::size_t classes() const { return classes_; }
    std::size_t samples_taken(std::size_t input) const { return taken_[input]; }

    /// inputs × classes
    const std::vector<std::int32_t>& votes() const { return votes_; }
    std::span<const std::int32_t> votes_of(std::size_t input) const {
        return {&votes_[input * classes_], classes_};
    }
    /// Votes, or summed softmax outputs: whichever decides the winner.
    std::span<const double> scores_of(std::size_t input) const {
        return {&scores_[input * classes_], classes_};
    }

    /// inputs × classes, of the last sample; empty unless the rules keep them.
    const std::vector<float>& logits() const { return logits_; }

    /// Sample counts, rising to the whole run, at which each input's winner is noted.
    const std::vector<std::size_t>& checkpoints() const { return checkpoints_; }
    std::size_t winner_at(std::size_t input, std::size_t checkpoint) const;

    /// Where inputs share their coins, scores are also kept for a few runs of samples.
    std::size_t batches() const { return batches_; }
    std::span<const float> batch_scores_of(std::size_t input, std::size_t batch) const {
        return {&batch_scores_[(input * batches_ + batch) * classes_], classes_};
    }

private:
    std::size_t classes_;
    std::size_t samples_;
    Combine combine_;
    std::size_t batches_;
    std::vector<std::size_t> checkpoints_;
    std::vector<std::uint32_t> taken_;
    std::vector<std::uint8_t> checkpoints_passed_;
    std::vector<std::int32_t> votes_;
    std::vector<double> scores_;  ///< A float would lose small terms over millions of samples.
    std::vector<float> logits_;
    std::vector<float> batch_scores_;
    std::vector<std::uint32_t> winners_;
};

}  // namespace coinsim
