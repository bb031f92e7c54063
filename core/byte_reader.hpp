// Reads from a source whose length is not known, or is only what a header claims.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <coinsim/core/error.hpp>

namespace coinsim {

/// The most that one array of a user's file may take in memory.
constexpr std::uint64_t max_array_bytes = 8ULL << 30;

/// The number of values in an array. Throws InputError if they would pass max_array_bytes.
std::size_t checked_count(std::span<const std::size_t> shape, std::size_t value_bytes,
                          const std::string& name);

struct ByteReader {
    std::string name;  ///< Begins each error message.
    /// Fills the buffer, or as much of it as is left, and says how many bytes that was.
    std::function<std::size_t(char*, std::size_t)> fill;

    /// Memory grows only as bytes arrive, so a false `count` costs nothing.
    template <class T>
    std::vector<T> read(std::size_t count) const {
        std::vector<T> values;
        while (values.size() < count) {
            const std::size_t done = values.size();
            const std::size_t next = std::min(count, std::max<std::size_t>(4 * done, 1U << 23));
            values.reserve(next);
            values.resize(next);
            const std::size_t wanted = (next - done) * sizeof(T);
            if (fill(reinterpret_cast<char*>(&values[done]), wanted) != wanted) {
                throw InputError("{}: the file is cut short or damaged; save or fetch it again",
                                 name);
            }
        }
        return values;
    }
};

/// `contents` must outlive the reader.
ByteReader memory_reader(std::string_view contents, const std::string& name);

/// Reads from byte `offset` on. Throws InputError if the file cannot be opened.
ByteReader file_reader(const std::filesystem::path& file, std::uint64_t offset = 0);

}  // namespace coinsim
