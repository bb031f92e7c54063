// Moves training pictures by a pixel, so that a network cannot learn them by heart.
#pragma once

#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/network/data/picture_layout.hpp>
#include <coinsim/workloads/network/training/matrix.hpp>

namespace coinsim {

/// With this chance, a row of the batch moves up, down, left or right. The edge that it leaves
/// keeps its values.
void shift_pictures(Matrix& batch, const PictureLayout& picture, double chance,
                    const RandomStream& stream);

}  // namespace coinsim
