// Bitstreams at 64 flips a word, the earliest in the lowest bit. Bits past the last flip are 0.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace coinsim {

/// One device's flips.
struct BitSpan {
    std::span<const std::uint64_t> words;
    std::uint64_t flips = 0;

    /// The `count` flips from `first` on, for a count from 1 to 64.
    std::uint64_t take(std::uint64_t first, unsigned count) const {
        const unsigned shift = first % 64;
        const std::uint64_t high = shift + count > 64 ? words[first / 64 + 1] << (64 - shift) : 0;
        return (words[first / 64] >> shift | high) & ~std::uint64_t{0} >> (64 - count);
    }
};

class PackedBits {
public:
    PackedBits(std::size_t devices, std::uint64_t flips);
    /// From bits[device][flip], one byte each.
    static PackedBits from_bytes(std::size_t devices, std::span<const std::uint8_t> bits);

    /// One device, as to_octets writes it.
    static PackedBits from_octets(std::string_view octets);

    std::size_t devices() const { return devices_; }
    std::uint64_t flips() const { return flips_; }
    BitSpan of_device(std::size_t device) const;

    /// Forgets all but the first `flips`.
    void truncate(std::uint64_t flips);

    /// Sets word `word` of every device from 64 flips as bits[flip][device], one byte each. It
    /// reads up to 15 bytes past their end.
    void pack_word(std::size_t word, const std::uint8_t* bits);

    /// Takes as much of `part` as fits, at `first_flip`, which is a multiple of 64.
    void copy_from(const PackedBits& part, std::uint64_t first_flip);

    /// bits[device][flip], one byte each.
    std::vector<std::uint8_t> to_bytes() const;
    /// Eight flips a byte, the earliest in the highest bit, device after device. Flips that do not
    /// fill a byte are left out, since padding would bias the stream.
    std::string to_octets() const;

private:
    std::size_t devices_;
    std::uint64_t flips_;
    std::size_t stride_;
    std::vector<std::uint64_t> words_;
};

}  // namespace coinsim
