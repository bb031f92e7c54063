// Counts from one device's flips, gathered part by part, from which its statistics follow.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/core/bits/count_kernel.hpp>
#include <coinsim/core/bits/packed_bits.hpp>

namespace coinsim {

class StreamCounts {
public:
    /// Every part but the last is a whole number of words.
    void add(BitSpan part);

    std::uint64_t flips() const { return flips_; }
    std::uint64_t ones() const { return ones_; }
    double mean() const { return static_cast<double>(ones_) / static_cast<double>(flips_); }
    /// Of one flip about the stream's own mean.
    double variance() const { return mean() * (1 - mean()); }

    /// Half the mean squared difference of flips that are measured_lags[index] apart.
    double semivariance(std::size_t index) const;

    /// At scale k the stream is cut into pairs of blocks, each block of 64 × 2^k flips.
    static std::uint64_t block_flips(std::size_t scale) { return std::uint64_t{64} << scale; }
    std::uint64_t pairs(std::size_t scale) const { return flips_ / block_flips(scale + 1); }
    /// Half the mean squared difference between the means of a pair's blocks. It needs a pair.
    double allan_variance(std::size_t scale) const;

private:
    struct Scale {
        std::int64_t unpaired = -1;  ///< The ones in a block that waits for its partner.
        double squares = 0;
    };

    void add_edge_word(std::uint64_t word, unsigned flips);
    void add_blocks(std::span<std::int64_t> ones);

    std::uint64_t flips_ = 0;
    std::uint64_t ones_ = 0;
    std::uint64_t last_word_ = 0;
    LagCounts changes_{};
    std::vector<Scale> scales_;
};

}  // namespace coinsim
