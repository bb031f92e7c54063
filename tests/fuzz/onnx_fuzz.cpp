#include <coinsim/workloads/network/graph/onnx_import.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    import_onnx(as_file("net.onnx", input));
}
