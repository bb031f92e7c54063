// Finds the inputs that a network gets wrong with no coins.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include <coinsim/workloads/network/data/data_set.hpp>

namespace coinsim {

/// Their places in `data`, which must have labels. `keep_going` is called now and then, and
/// throws to cancel.
std::vector<std::size_t> find_mistakes(const Graph& graph, const DataSet& data,
                                       const std::function<void()>& keep_going);

}  // namespace coinsim
