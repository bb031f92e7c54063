// The attributes that convolution and pooling share.
#pragma once

#include <coinsim/workloads/network/graph/onnx/call.hpp>

namespace coinsim::importer {

/// A window on a tensor whose axes are batch, channel and one or two of space.
struct Sliding {
    Sliding(const Call& call, const Integers& kernel_shape);

    Shape result_shape(std::size_t channels) const;

    Tensor input;  ///< With its channels last in memory, as the result has them.
    Window window;
};

}  // namespace coinsim::importer
