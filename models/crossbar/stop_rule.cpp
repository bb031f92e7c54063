#include <coinsim/models/crossbar/stop_rule.hpp>

namespace coinsim {

/// Walks (a, b) upwards from (0, 0). `doubt` is 1 − P, and `step` is C(a + b + 1, b) / 2^(a + b +
/// 2), by which one more vote for the leader lowers it.
StopRule::StopRule(double confidence, std::size_t samples) {
    double doubt = 0.5;
    double step = 0.25;
    double leader = 0;
    for (std::size_t votes = 0; votes <= samples / 2; ++votes) {
        const auto runner_up = static_cast<double>(votes);
        for (; doubt > 1 - confidence; ++leader) {
            doubt -= step;
            step *= (leader + runner_up + 2) / (2 * (leader + 2));
        }
        votes_needed_.push_back(static_cast<std::uint32_t>(leader));
        doubt += step * (leader + 1) / (runner_up + 1);
        step *= (leader + runner_up + 2) / (2 * (runner_up + 1));
    }
}

}  // namespace coinsim
