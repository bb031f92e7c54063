#include <bit>

#include <boost/endian/conversion.hpp>

#include <coinsim/models/mcmc/chain/bit_queue.hpp>

namespace coinsim::mcmc {

void BitQueue::words(int bits, std::span<std::uint32_t> out) {
    require(out.size() * bits);
    std::size_t place = next_;
    for (std::uint32_t& word : out) {
        word = peek(place) >> (32 - bits);
        place += bits;
    }
    next_ = place;
}

bool BitQueue::chance(double probability) {
    if (probability >= 1) {
        return true;
    }
    while (probability > 0) {
        require(32);
        probability *= 0x1p32;
        const auto digits = static_cast<std::uint32_t>(probability);
        const std::uint32_t coins = peek(next_);
        if (coins != digits) {
            next_ += std::countl_zero(coins ^ digits) + 1;
            return coins < digits;
        }
        next_ += 32;
        probability -= digits;
    }
    return false;
}

std::uint32_t BitQueue::peek(std::size_t place) const {
    return (boost::endian::load_big_u64(&bytes_[place / 8]) << place % 8) >> 32;
}

void BitQueue::require(std::size_t bits) {
    while (next_ + bits > end_) {
        const std::size_t spent = next_ / 8;
        bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(spent));
        dropped_ += 8 * spent;
        next_ -= 8 * spent;
        end_ -= 8 * spent;
        append(refill_());
    }
}

void BitQueue::append(std::span<const std::uint8_t> coins) {
    bytes_.resize((end_ + coins.size()) / 8 + sizeof(std::uint64_t) + 1);
    std::uint8_t* bytes = bytes_.data();
    std::size_t end = end_;
    std::size_t i = 0;
    for (; i + 8 <= coins.size(); i += 8, end += 8) {
        // The product gathers the lowest bits of eight bytes in its top byte.
        const std::uint64_t eight = boost::endian::load_little_u64(&coins[i]);
        const std::uint64_t packed = eight * 0x8040201008040201 >> 56 << (8 - end % 8);
        bytes[end / 8] |= packed >> 8;
        bytes[end / 8 + 1] = packed & 0xFF;
    }
    for (; i < coins.size(); ++i, ++end) {
        bytes[end / 8] |= coins[i] << (7 - end % 8);
    }
    end_ = end;
}

}  // namespace coinsim::mcmc
