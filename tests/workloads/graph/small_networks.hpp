// The networks and arrays that make_networks.py has recorded.
#pragma once

#include <string>
#include <vector>

#include <coinsim/core/npy.hpp>
#include <coinsim/core/raw_values.hpp>

#include "support/files.hpp"

namespace coinsim::test {

template <class T>
std::vector<T> recorded(const std::string& name) {
    return values_as<T>(read_npz(source_path("tests/workloads/graph/networks.npz"), name));
}

inline std::filesystem::path small_network(const ScratchFolder& folder, const std::string& name) {
    const std::vector<char> bytes = recorded<char>(name);
    return folder.write(name + ".onnx", {bytes.data(), bytes.size()});
}

}  // namespace coinsim::test
