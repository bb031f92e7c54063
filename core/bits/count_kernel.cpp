#include <algorithm>
#include <bit>

#include <coinsim/core/bits/count_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/core/bits/count_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void count_ones(std::span<const std::uint64_t> words, std::int64_t* ones) {
    for (const std::uint64_t word : words) {
        *ones++ = std::popcount(word);
    }
}

std::uint64_t count_coincidences(std::span<const std::uint64_t> first,
                                 std::span<const std::uint64_t> second) {
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        count += std::popcount(first[i] & second[i]);
    }
    return count;
}

void count_changes(std::uint64_t before, std::span<const std::uint64_t> words, LagCounts& changes) {
    LagCounts sums = changes;
    for (const std::uint64_t word : words) {
        HWY_UNROLL(12)
        for (std::size_t i = 0; i < measured_lags.size(); ++i) {
            const unsigned lag = measured_lags[i];
            sums[i] += std::popcount(word ^ (word << lag | before >> (64 - lag)));
        }
        before = word;
    }
    changes = sums;
}

void sum_over_devices(const std::uint8_t* bits, std::size_t devices,
                      std::span<std::uint32_t> sums) {
    const hn::FixedTag<std::uint8_t, 16> bytes;
    const hn::Repartition<std::uint64_t, decltype(bytes)> halves;
    const std::size_t last = (devices - 1) / 16 * 16;
    const auto in_last = hn::FirstN(bytes, devices - last);
    for (std::uint32_t& sum : sums) {
        auto total = hn::SumsOf8(hn::IfThenElseZero(in_last, hn::LoadU(bytes, bits + last)));
        for (std::size_t device = 0; device < last; device += 16) {
            total = hn::Add(total, hn::SumsOf8(hn::LoadU(bytes, bits + device)));
        }
        sum = hn::GetLane(hn::SumOfLanes(halves, total));
        bits += devices;
    }
}

using Sixteen = hn::FixedTag<std::uint8_t, 16>;

/// Byte d holds eight flips of device d.
HWY_INLINE hn::Vec<Sixteen> eight_flips(const std::uint8_t* bits, std::size_t devices) {
    auto packed = hn::LoadU(Sixteen(), bits + 7 * devices);
    HWY_UNROLL(7)
    for (std::size_t flip = 7; flip-- > 0;) {
        packed = hn::Add(hn::Add(packed, packed), hn::LoadU(Sixteen(), bits + flip * devices));
    }
    return packed;
}

/// Three perfect shuffles transpose 8 × 16 bytes.
HWY_INLINE void transpose_bytes(std::uint8_t* matrix) {
    const Sixteen bytes;
    hn::Vec<Sixteen> rows[4][8];
    for (std::size_t row = 0; row < 8; ++row) {
        rows[0][row] = hn::Load(bytes, matrix + 16 * row);
    }
    for (std::size_t round = 0; round < 3; ++round) {
        for (std::size_t row = 0; row < 4; ++row) {
            rows[round + 1][2 * row] =
                hn::InterleaveLower(bytes, rows[round][row], rows[round][row + 4]);
            rows[round + 1][2 * row + 1] =
                hn::InterleaveUpper(bytes, rows[round][row], rows[round][row + 4]);
        }
    }
    for (std::size_t row = 0; row < 8; ++row) {
        hn::Store(rows[3][row], bytes, matrix + 16 * row);
    }
}

/// Only eight flips are read side by side, since those of a large array share a cache set.
void pack_flips(const std::uint8_t* bits, std::size_t devices, std::uint64_t* words,
                std::size_t stride) {
    constexpr std::size_t band = 1024;
    HWY_ALIGN std::uint8_t matrices[8 * band];
    for (std::size_t first = 0; first < devices; first += band) {
        const std::size_t count = std::min(band, devices - first);
        for (std::size_t row = 0; row < 8; ++row) {
            for (std::size_t device = 0; device < count; device += 16) {
                hn::Store(eight_flips(bits + 8 * row * devices + first + device, devices),
                          Sixteen(), matrices + 8 * device + 16 * row);
            }
        }
        for (std::size_t device = 0; device < count; device += 16) {
            transpose_bytes(matrices + 8 * device);
        }
        for (std::size_t device = 0; device < count; ++device) {
            hwy::CopyBytes<8>(matrices + 8 * device, words + (first + device) * stride);
        }
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(count_ones);
HWY_EXPORT(count_coincidences);
HWY_EXPORT(count_changes);
HWY_EXPORT(sum_over_devices);
HWY_EXPORT(pack_flips);

void pack_flips(const std::uint8_t* bits, std::size_t devices, std::uint64_t* words,
                std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(pack_flips)(bits, devices, words, stride);
}

void count_ones(std::span<const std::uint64_t> words, std::int64_t* ones) {
    HWY_DYNAMIC_DISPATCH(count_ones)(words, ones);
}

std::uint64_t count_coincidences(std::span<const std::uint64_t> first,
                                 std::span<const std::uint64_t> second) {
    return HWY_DYNAMIC_DISPATCH(count_coincidences)(first, second);
}

void count_changes(std::uint64_t before, std::span<const std::uint64_t> words, LagCounts& changes) {
    HWY_DYNAMIC_DISPATCH(count_changes)(before, words, changes);
}

void sum_over_devices(const std::uint8_t* bits, std::size_t devices,
                      std::span<std::uint32_t> sums) {
    HWY_DYNAMIC_DISPATCH(sum_over_devices)(bits, devices, sums);
}

}  // namespace coinsim
#endif
