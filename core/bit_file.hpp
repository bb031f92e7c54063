// Reads recorded bitstreams.
//
// A .npy file holds flips, or devices × flips. A .bin file holds eight flips a byte, first flip in
// the highest bit, or else one byte a flip. Any other file is text: a run of digits, which may be
// broken by blanks and lines, or a table with a row for each flip and a column for each device.
// Bits are 0 and 1, -1 and 1, or false and true.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <coinsim/core/bits/packed_bits.hpp>

namespace coinsim {

struct BitRecord {
    static constexpr std::size_t max_bits = std::size_t{1} << 31;

    std::size_t devices = 1;
    std::vector<std::uint8_t> bits;  ///< bits[device][flip], each 0 or 1. Never empty.
    std::optional<double> period_s;  ///< From a table's column of times, if it has one.

    std::size_t flips() const { return bits.size() / devices; }
    std::span<const std::uint8_t> of_device(std::size_t device) const {
        return std::span(bits).subspan(device * flips(), flips());
    }
};

/// `column` picks one column of a table. Without it, columns of times, row numbers or words are
/// left out and every other must hold bits. Throws InputError.
BitRecord read_bit_file(const std::filesystem::path& file,
                        const std::optional<std::string>& column = {});

/// The same from the file's contents. The ending of `file` decides the format.
BitRecord parse_bit_file(std::string contents, const std::filesystem::path& file,
                         const std::optional<std::string>& column = {});

struct PackedRecord {
    PackedBits bits{0, 0};
    std::optional<double> period_s;
};

/// As read_bit_file, without ever unpacking a packed file.
PackedRecord read_packed_bits(const std::filesystem::path& file,
                              const std::optional<std::string>& column = {});

bool is_binary_bit_file(const std::filesystem::path& file);

}  // namespace coinsim
