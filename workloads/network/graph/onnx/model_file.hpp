// The contents of an ONNX file, as plain values.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <coinsim/workloads/network/graph/onnx/tensor.hpp>

namespace coinsim::importer {

struct FileNode {
    std::string name;
    std::string type;  ///< Led by its domain, if that is not the standard one.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::map<std::string, Tensor> numbers;  ///< Attributes that are numbers, lists or tensors.
    std::map<std::string, std::string> texts;
};

struct ModelFile {
    std::int64_t opset = 0;
    std::string input;
    Shape input_shape;      ///< With a batch of one.
    std::size_t batch = 1;  ///< The batch size that the file is fixed to.
    std::string output;
    std::vector<FileNode> nodes;
    std::map<std::string, Tensor> initializers;
    bool trained_for_coins = false;
};

/// Throws InputError, and leaves it to the caller to name the file.
ModelFile read_model_file(const std::filesystem::path& file);

std::vector<std::filesystem::path> side_files(const std::filesystem::path& file);

}  // namespace coinsim::importer
