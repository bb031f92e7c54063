// Streams an array's flips into counts, in memory that does not grow with their number.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <coinsim/core/bits/stream_counts.hpp>
#include <coinsim/devices/region.hpp>

namespace coinsim {

/// The flips in which two devices both gave 1.
struct PairCount {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    std::uint64_t both = 0;
};

struct ArrayCounts {
    static constexpr std::size_t matrix_devices = 16;
    static constexpr std::size_t most_windows = 128;

    std::vector<StreamCounts> streams;
    std::vector<PairCount> neighbours;  ///< Next to each other in a row or a column.
    std::vector<PairCount> matrix;      ///< Each pair among the first `matrix_devices`.
    /// The sum over flips of the squared number of ones in the array.
    std::uint64_t squared_sums = 0;
    /// The ones in each window of `window_flips`; the last also takes the flips left over.
    std::uint64_t window_flips = 0;
    std::vector<std::uint64_t> array_windows;
    std::vector<std::uint64_t> first_device_windows;
};

/// Flips are gathered into parts whose length depends on the array alone, so no count depends on
/// how they arrive.
class BitAnalyser {
public:
    /// Each record is filled with the first flips of the first devices, as many as it holds.
    BitAnalyser(const ArrayShape& shape, std::uint64_t flips, std::vector<PackedBits*> records);

    /// Room for at most `flips` of the next flips, as bits[flip][device]. Empty after the last.
    std::span<std::uint8_t> room(std::uint64_t flips);
    /// Takes what was written to the room.
    void accept(std::span<const std::uint8_t> bits);

    double share_done() const {
        return static_cast<double>(analysed_) / static_cast<double>(flips_);
    }
    const ArrayCounts& counts() const { return counts_; }

private:
    void analyse_part();
    void pack_part();
    void count_pairs(std::span<PairCount> pairs, std::size_t run) const;

    std::size_t devices_;
    std::uint64_t flips_;
    std::vector<PackedBits*> records_;
    PackedBits part_;
    std::vector<std::uint8_t> waiting_bits_;
    std::uint64_t waiting_ = 0;
    std::uint64_t analysed_ = 0;
    ArrayCounts counts_;
};

}  // namespace coinsim
