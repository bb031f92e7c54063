// Decides when an input's winner is settled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace coinsim {

/// With a uniform prior on how the two leading classes share their votes, the leader is truly
/// ahead with probability P(Binomial(a + b + 1, ½) ≤ a). The hardware holds this as a table.
class StopRule {
public:
    StopRule(double confidence, std::size_t samples);

    /// Also true once the `remaining` votes cannot change the winner.
    bool settled(std::uint32_t leader, std::uint32_t runner_up, std::size_t remaining) const {
        return leader >= votes_needed_[runner_up] || leader - runner_up > remaining;
    }

private:
    std::vector<std::uint32_t> votes_needed_;  ///< By the votes of the runner-up.
};

}  // namespace coinsim
