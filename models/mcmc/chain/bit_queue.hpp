// Deals a stream of coins out in order: the first coin of a word is its most significant bit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <coinsim/models/mcmc/chain/coins.hpp>

namespace coinsim::mcmc {

class BitQueue final : public Coins {
public:
    /// `refill` returns the next coins, one byte each, which may be none.
    explicit BitQueue(std::function<std::span<const std::uint8_t>()> refill)
        : refill_(std::move(refill)) {}

    void words(int bits, std::span<std::uint32_t> out) override;
    /// Compares coins with the probability's binary digits, up to the first difference. That
    /// takes two coins on average, and is exact however small the probability is.
    bool chance(double probability) override;

    /// How many coins have been dealt.
    std::uint64_t dealt() const { return dropped_ + next_; }

private:
    void require(std::size_t bits);
    void append(std::span<const std::uint8_t> coins);
    /// The 32 coins from `place` on.
    std::uint32_t peek(std::size_t place) const;

    std::function<std::span<const std::uint8_t>()> refill_;
    std::vector<std::uint8_t> bytes_;
    std::size_t next_ = 0;
    std::size_t end_ = 0;
    std::uint64_t dropped_ = 0;
};

}  // namespace coinsim::mcmc
