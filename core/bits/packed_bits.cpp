#include <algorithm>
#include <cstring>

#include <coinsim/core/bits/count_kernel.hpp>
#include <coinsim/core/bits/packed_bits.hpp>
#include <coinsim/core/integers.hpp>

namespace coinsim {
namespace {

std::uint64_t eight_bytes(const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// Reverses the bits within each byte.
std::uint64_t mirror_bytes(std::uint64_t word) {
    word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}

}  // namespace

// An odd number of cache lines between devices keeps their words in different cache sets.
PackedBits::PackedBits(std::size_t devices, std::uint64_t flips)
    : devices_(devices),
      flips_(flips),
      stride_(flips <= 512 ? ceil_div(flips, 64) : round_up(ceil_div(flips, 64), 16) + 8),
      words_(devices * stride_) {}

PackedBits PackedBits::from_bytes(std::size_t devices, std::span<const std::uint8_t> bits) {
    PackedBits packed(devices, bits.size() / devices);
    for (std::size_t device = 0; device < devices; ++device) {
        const std::uint8_t* from = bits.data() + device * packed.flips_;
        std::uint64_t* words = packed.words_.data() + device * packed.stride_;
        std::uint64_t flip = 0;
        for (; flip + 8 <= packed.flips_; flip += 8) {
            // The product gathers the low bit of each byte in the top byte.
            words[flip / 64] |= (eight_bytes(from + flip) * 0x0102040810204080 >> 56) << flip % 64;
        }
        for (; flip < packed.flips_; ++flip) {
            words[flip / 64] |= std::uint64_t{from[flip]} << flip % 64;
        }
    }
    return packed;
}

PackedBits PackedBits::from_octets(std::string_view octets) {
    PackedBits packed(1, 8 * octets.size());
    octets.copy(reinterpret_cast<char*>(packed.words_.data()), octets.size());
    std::ranges::transform(packed.words_, packed.words_.begin(), mirror_bytes);
    return packed;
}

BitSpan PackedBits::of_device(std::size_t device) const {
    return {std::span(words_).subspan(device * stride_, ceil_div(flips_, 64)), flips_};
}

void PackedBits::truncate(std::uint64_t flips) {
    flips_ = flips;
    for (std::size_t device = 0; device < devices_ && flips % 64 != 0; ++device) {
        words_[device * stride_ + flips / 64] &= (std::uint64_t{1} << flips % 64) - 1;
    }
}

void PackedBits::pack_word(std::size_t word, const std::uint8_t* bits) {
    pack_flips(bits, devices_, &words_[word], stride_);
}

void PackedBits::copy_from(const PackedBits& part, std::uint64_t first_flip) {
    if (first_flip >= flips_) {
        return;
    }
    const std::size_t words = ceil_div(std::min(part.flips_, flips_ - first_flip), 64);
    for (std::size_t device = 0; device < devices_; ++device) {
        std::copy_n(part.of_device(device).words.begin(), words,
                    &words_[device * stride_ + first_flip / 64]);
    }
    truncate(flips_);
}

std::vector<std::uint8_t> PackedBits::to_bytes() const {
    std::vector<std::uint8_t> bits(devices_ * flips_ + 8);
    for (std::size_t device = 0; device < devices_; ++device) {
        const std::uint64_t* words = words_.data() + device * stride_;
        std::uint8_t* to = bits.data() + device * flips_;
        for (std::uint64_t flip = 0; flip < flips_; flip += 8) {
            // Byte k keeps bit k of the eight, and the sum carries that to the byte's top.
            const std::uint64_t copies =
                (words[flip / 64] >> flip % 64 & 0xFF) * 0x0101010101010101;
            const std::uint64_t spread =
                ((copies & 0x8040201008040201) + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101;
            std::memcpy(to + flip, &spread, sizeof spread);
        }
    }
    bits.resize(devices_ * flips_);
    return bits;
}

std::string PackedBits::to_octets() const {
    std::string octets(devices_ * (flips_ / 8), '\0');
    char* to = octets.data();
    for (std::size_t device = 0; device < devices_; ++device) {
        for (std::uint64_t left = flips_ / 8, word = device * stride_; left > 0; ++word) {
            const std::uint64_t mirrored = mirror_bytes(words_[word]);
            const std::uint64_t count = std::min<std::uint64_t>(left, 8);
            to = std::copy_n(reinterpret_cast<const char*>(&mirrored), count, to);
            left -= count;
        }
    }
    return octets;
}

}  // namespace coinsim
