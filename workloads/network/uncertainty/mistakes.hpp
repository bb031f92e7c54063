// Picks a few wrong answers to show, with their pictures and votes.
#pragma once

#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/network/uncertainty/class_shares.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

/// At most 8 rows, evenly spaced from the surest mistake to the least sure. The columns are
/// `input`, `label`, `entropy`, `picture` (a thumbnail) and `votes`, which gives the three leading
/// classes and the true one as "CLASS:SHARE CLASS:SHARE ...".
Table mistakes_table(const ClassShares& shares, std::span<const Answer> answers,
                     std::span<const std::int32_t> labels, const DataSet& data,
                     const Shape& input_shape);

}  // namespace coinsim
