// Shrinks a network's input to a picture small enough to keep with every point of a sweep.
#pragma once

#include <span>
#include <string>

#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

/// "WIDTH HEIGHT DIGITS", at most 32 × 32: row by row, one hexadecimal digit for each of a
/// pixel's one or three channels, from the least value to the greatest. Empty if `shape` is not
/// that of an image. A flat input of at least 64 values counts as one if it can be square.
std::string thumbnail(std::span<const float> input, const Shape& shape);

}  // namespace coinsim
