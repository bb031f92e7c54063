// The networks and arrays that make_networks.py and make_exports.py have recorded.
#pragma once

#include <string>
#include <vector>

#include <coinsim/core/npy.hpp>
#include <coinsim/core/raw_values.hpp>

#include "support/files.hpp"

namespace coinsim::test {

template <class T>
std::vector<T> recorded(const std::string& name, const std::string& file = "networks.npz") {
    return values_as<T>(read_npz(source_path("tests/workloads/graph/" + file), name));
}

inline std::filesystem::path small_network(const ScratchFolder& folder, const std::string& name,
                                           const std::string& file = "networks.npz") {
    const std::vector<char> bytes = recorded<char>(name, file);
    return folder.write(name + ".onnx", {bytes.data(), bytes.size()});
}

}  // namespace coinsim::test
