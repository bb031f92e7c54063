// Working memory for kernels: aligned to a cache line, and kept from one call to the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace coinsim {

template <class T>
class Scratch {
public:
    /// Room for `count` values, which hold anything, and for a cache line more. Earlier pointers
    /// become invalid.
    T* reserve(std::size_t count) {
        constexpr std::size_t line = 64;
        if (storage_.size() < count + 2 * line / sizeof(T)) {
            storage_ = std::vector<T>(count + count / 8 + 2 * line / sizeof(T));
        }
        const auto address = reinterpret_cast<std::uintptr_t>(storage_.data());
        return storage_.data() + (line - address % line) % line / sizeof(T);
    }

private:
    std::vector<T> storage_;
};

}  // namespace coinsim
