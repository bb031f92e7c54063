// Fits stored inputs to the shape and channel order of a network.
#pragma once

#include <string>

#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {

/// Where the channels of an image of this shape are; `automatic` if the shape does not tell.
ChannelOrder channel_order_of(const Shape& shape, ChannelOrder stated);

/// 0 if the shape is not that of an image.
std::size_t channel_count(const Shape& shape, ChannelOrder stated);

/// Resizes and crops, and keeps the order of the channels.
Source resized_as_asked(Source source, const DataOptions& options, const std::string& name);

/// Resizes, crops and moves the channels. Throws InputError, led by `name`, unless the result fits.
Source fit_to_network(Source source, const Shape& input_shape, const DataOptions& options,
                      const std::string& name);

}  // namespace coinsim::data
