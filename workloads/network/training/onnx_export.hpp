// Writes trained networks as ONNX, each in one file.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/network/training/dense_network.hpp>

namespace coinsim {

using OnnxMetadata = std::map<std::string, std::string>;

/// A model from `input` (batch × `input_shape`) to `logits`.
std::string dense_onnx(const DenseNetwork& network, const Shape& input_shape,
                       const OnnxMetadata& metadata);

/// The model of `file`, with `tail` in place of the named node and all that follows it. A closing
/// Softmax or LogSoftmax stays.
std::string onnx_with_tail(const std::filesystem::path& file, const std::string& first_node,
                           const DenseNetwork& tail, const OnnxMetadata& metadata);

}  // namespace coinsim
