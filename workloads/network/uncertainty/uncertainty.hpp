// Scores how well a sampled network knows what it does not know.
#pragma once

#include <cstdint>
#include <span>

#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/network/uncertainty/class_shares.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

/// Adds the figures `uce`, `error_auroc` and `ood_auroc`, and the tables `entropy`, `confusion`
/// and `mistakes`. `out_of_distribution` may be null. `data` gives the pictures of the mistakes.
void add_uncertainty(Outcome& outcome, const ClassShares& shares,
                     std::span<const std::int32_t> labels, const ClassShares* out_of_distribution,
                     const DataSet& data, const Shape& input_shape);

}  // namespace coinsim
