// Walks an array in another order than it is stored in: transposed, sliced or broadcast.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace coinsim {

/// How far apart neighbours are along each axis of an array in C order.
inline std::vector<std::size_t> strides_of(std::span<const std::size_t> shape) {
    std::vector<std::size_t> strides(shape.size(), 1);
    for (std::size_t axis = shape.size(); axis > 1; --axis) {
        strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
    }
    return strides;
}

/// Writes from[Σ index·stride] for every index of `shape`, in C order. Returns the end of `to`.
template <class T>
T* copy_strided(const T* from, std::span<const std::size_t> shape,
                std::span<const std::size_t> strides, T* to) {
    if (shape.empty()) {
        *to = *from;
        return to + 1;
    }
    const std::size_t length = shape[0];
    const std::size_t stride = strides[0];
    if (shape.size() == 1) {
        for (std::size_t i = 0; i < length; ++i) {
            to[i] = from[i * stride];
        }
        return to + length;
    }
    for (std::size_t i = 0; i < length; ++i) {
        to = copy_strided(from + i * stride, shape.subspan(1), strides.subspan(1), to);
    }
    return to;
}

}  // namespace coinsim
