// Turns the numbers of a binary file into an Array.
#pragma once

#include <bit>
#include <cstddef>
#include <vector>

#include <coinsim/core/array.hpp>
#include <coinsim/core/byte_reader.hpp>

namespace coinsim {

struct RawType {
    char kind = 'u';  ///< NumPy's letter: b for boolean, u for unsigned, i for signed, f for float.
    std::size_t bytes = 1;
    std::endian order = std::endian::little;
};

/// Each type becomes the narrowest of Array's types that holds it.
Array read_raw_values(const ByteReader& reader, const RawType& type,
                      const std::vector<std::size_t>& shape);

/// The array's values, each converted with a cast.
template <class T>
std::vector<T> values_as(const Array& array) {
    return std::visit([](const auto& all) { return std::vector<T>(all.begin(), all.end()); },
                      array.values);
}

}  // namespace coinsim
