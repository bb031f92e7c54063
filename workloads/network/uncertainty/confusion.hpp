// Counts which class a network chose first and second, for each true class.
#pragma once

#include <coinsim/workloads/network/uncertainty/class_shares.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

inline constexpr std::size_t most_confusion_classes = 16;

/// Columns `label`, `choice`, `first` and `second`, with a row for each pair that has a count.
/// Of a larger set of classes, it keeps those of the most often confused pairs.
Table confusion_table(std::span<const Answer> answers, std::span<const std::int32_t> labels);

}  // namespace coinsim
