// Scores a tally against the labels.
#pragma once

#include <cstdint>
#include <span>

#include <coinsim/models/crossbar/tally.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

/// Adds `accuracy` with its interval, `single_sample_accuracy`, and the table of accuracy against
/// the number of samples.
void add_accuracy(Outcome& outcome, const Tally& tally, std::span<const std::int32_t> labels);

}  // namespace coinsim
