// Reads a trained network from an ONNX file.
#pragma once

#include <filesystem>
#include <vector>

#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

/// A dense layer or convolution takes in the bias, batch norm and ReLU that follow it. Operators
/// that move no data leave no node. Throws InputError, which names the file and the node.
Graph import_onnx(const std::filesystem::path& file);

/// The side files that hold the network's weights.
std::vector<std::filesystem::path> onnx_side_files(const std::filesystem::path& file);

}  // namespace coinsim
