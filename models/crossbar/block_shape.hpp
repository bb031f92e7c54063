// Chooses how much work one transaction carries. That changes the simulator's speed, and no result.
#pragma once

#include <cstddef>

#include <coinsim/models/crossbar/accelerator.hpp>

namespace coinsim {

/// The simulator's memory for each work item, and for each slot of coins.
struct BlockBytes {
    std::size_t item;
    std::size_t slot;
};

/// A block is large enough to share among threads, and small enough to stay in cache.
Extent choose_block_shape(const AcceleratorJob& job, BlockBytes bytes);

/// How many inputs go through the front end together.
std::size_t choose_load_size(std::size_t bytes_per_input);

}  // namespace coinsim
