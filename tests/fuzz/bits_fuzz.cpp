#include <algorithm>
#include <array>

#include <coinsim/core/bit_file.hpp>

#include "target.hpp"

/// The length chooses the format, unless the input is plainly a .npy file.
void coinsim::fuzz::parse(std::string_view input) {
    constexpr std::array names{"a.txt", "a.csv", "a.dat", "a.bin"};
    const char* name =
        input.starts_with("\x93NUMPY") ? "a.npy" : names[input.size() % names.size()];
    const BitRecord record = parse_bit_file(std::string(input), name);
    require(record.flips() > 0 && record.devices * record.flips() == record.bits.size());
    require(std::ranges::max(record.bits) <= 1);
}
