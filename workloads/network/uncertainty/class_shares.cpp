#include <algorithm>
#include <cmath>

#include <coinsim/workloads/network/uncertainty/class_shares.hpp>

namespace coinsim {
namespace {

/// Summed in double and then rounded, so that equal votes in another order tie exactly.
float normalised_entropy(std::span<const float> shares) {
    double entropy = 0;
    for (const float share : shares) {
        entropy -= share > 0 ? share * std::log(share) : 0;
    }
    const double flat = std::log(std::max<double>(shares.size(), 2));
    return static_cast<float>(std::clamp(entropy / flat, 0.0, 1.0));
}

std::optional<std::int32_t> runner_up(std::span<const float> shares, std::size_t winner) {
    std::optional<std::int32_t> second;
    float largest = 0;
    for (std::size_t choice = 0; choice < shares.size(); ++choice) {
        if (choice != winner && shares[choice] > largest) {
            second = static_cast<std::int32_t>(choice);
            largest = shares[choice];
        }
    }
    return second;
}

}  // namespace

std::vector<Answer> answers_of(const ClassShares& shares) {
    std::vector<Answer> answers(shares.inputs());
    for (std::size_t input = 0; input < answers.size(); ++input) {
        const std::span<const float> own = shares.of(input);
        const auto winner = static_cast<std::int32_t>(std::ranges::max_element(own) - own.begin());
        answers[input] = {winner, runner_up(own, winner), normalised_entropy(own)};
    }
    return answers;
}

}  // namespace coinsim
