// Loads labelled inputs into memory, for a new network or for the last layers of a trained one.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/data/picture_layout.hpp>
#include <coinsim/workloads/network/training/matrix.hpp>

namespace coinsim {

struct Examples {
    Matrix inputs;
    std::vector<std::int32_t> labels;  ///< Outputs of the network.
    std::optional<PictureLayout> picture;
};

/// Each input becomes that `value` of the graph, computed once. Value 0 is the input itself.
Examples load_examples(const DataSet& data, const Graph& graph, std::size_t value,
                       const std::function<void(double)>& progress);

}  // namespace coinsim
