// An array of numbers with a shape, as a .npy file holds it.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace coinsim {

/// Values are in C order.
struct Array {
    std::vector<std::size_t> shape;
    std::variant<std::vector<std::uint8_t>, std::vector<std::int32_t>, std::vector<std::int64_t>,
                 std::vector<float>, std::vector<double>>
        values;
};

}  // namespace coinsim
