#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include <coinsim/core/raw_values.hpp>

namespace coinsim {
namespace {

/// IEEE 754 binary16.
struct Half {
    std::uint16_t bits;

    explicit operator float() const {
        const int exponent = bits >> 10 & 31;
        const auto fraction = static_cast<float>(bits & 1023);
        float size =
            exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
        if (exponent == 31) {
            size = fraction == 0 ? std::numeric_limits<float>::infinity() : std::nanf("");
        }
        return bits >> 15 != 0 ? -size : size;
    }
};

template <class Stored, class Kept>
std::vector<Kept> read_converted(const ByteReader& reader, std::size_t count, std::endian order) {
    std::vector<Stored> stored = reader.read<Stored>(count);
    if (order != std::endian::native) {
        for (Stored& value : stored) {
            auto* bytes = reinterpret_cast<char*>(&value);
            std::reverse(bytes, bytes + sizeof(Stored));
        }
    }
    if constexpr (std::is_same_v<Stored, Kept>) {
        return stored;
    } else {
        return std::vector<Kept>(stored.begin(), stored.end());
    }
}

constexpr std::size_t type_code(char kind, std::size_t bytes) {
    return bytes * 256 + static_cast<unsigned char>(kind);
}

}  // namespace

Array read_raw_values(const ByteReader& reader, const RawType& type,
                      const std::vector<std::size_t>& shape) {
    const std::size_t count = checked_count(shape, type.bytes, reader.name);
    switch (type_code(type.kind, type.bytes)) {
        case type_code('b', 1):
        case type_code('u', 1):
            return {shape, reader.read<std::uint8_t>(count)};
        case type_code('i', 1):
            return {shape, read_converted<std::int8_t, std::int32_t>(reader, count, type.order)};
        case type_code('u', 2):
            return {shape, read_converted<std::uint16_t, std::int32_t>(reader, count, type.order)};
        case type_code('i', 2):
            return {shape, read_converted<std::int16_t, std::int32_t>(reader, count, type.order)};
        case type_code('i', 4):
            return {shape, read_converted<std::int32_t, std::int32_t>(reader, count, type.order)};
        case type_code('u', 4):
            return {shape, read_converted<std::uint32_t, std::int64_t>(reader, count, type.order)};
        case type_code('u', 8):
        case type_code('i', 8):
            return {shape, read_converted<std::int64_t, std::int64_t>(reader, count, type.order)};
        case type_code('f', 2):
            return {shape, read_converted<Half, float>(reader, count, type.order)};
        case type_code('f', 4):
            return {shape, read_converted<float, float>(reader, count, type.order)};
        case type_code('f', 8):
            return {shape, read_converted<double, double>(reader, count, type.order)};
        default:
            throw InputError(
                "{}: cannot read values of type {}{}; save them as integers or floats "
                "of up to 8 bytes",
                reader.name, type.kind, type.bytes);
    }
}

}  // namespace coinsim
