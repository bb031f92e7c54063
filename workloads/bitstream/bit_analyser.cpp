#include <algorithm>
#include <array>
#include <bit>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/bitstream/bit_analyser.hpp>

namespace coinsim {
namespace {

constexpr std::size_t bits_per_part = 1 << 21;
constexpr std::size_t bits_per_task = 1 << 18;

std::vector<PairCount> neighbour_pairs(const ArrayShape& shape) {
    std::vector<PairCount> pairs;
    for (std::uint32_t device = 0; device < shape.cells(); ++device) {
        if (device % shape.columns > 0) {
            pairs.push_back({device - 1, device});
        }
        if (device >= shape.columns) {
            pairs.push_back({static_cast<std::uint32_t>(device - shape.columns), device});
        }
    }
    return pairs;
}

std::vector<PairCount> all_pairs(std::size_t devices) {
    std::vector<PairCount> pairs;
    for (std::uint32_t second = 1; second < devices; ++second) {
        for (std::uint32_t first = 0; first < second; ++first) {
            pairs.push_back({first, second});
        }
    }
    return pairs;
}

}  // namespace

BitAnalyser::BitAnalyser(const ArrayShape& shape, std::uint64_t flips,
                         std::vector<PackedBits*> records)
    : devices_(shape.cells()),
      flips_(flips),
      records_(std::move(records)),
      part_(devices_, std::min<std::uint64_t>(flips, round_up(bits_per_part / devices_, 512))),
      waiting_bits_(round_up(part_.flips(), 64) * devices_ + 16) {
    counts_.streams.resize(devices_);
    counts_.neighbours = neighbour_pairs(shape);
    counts_.matrix = all_pairs(std::min(devices_, ArrayCounts::matrix_devices));
    counts_.window_flips = round_up(ceil_div(flips, ArrayCounts::most_windows), 64);
    counts_.array_windows.resize(std::max<std::uint64_t>(flips / counts_.window_flips, 1));
    counts_.first_device_windows = counts_.array_windows;
}

std::span<std::uint8_t> BitAnalyser::room(std::uint64_t flips) {
    const std::uint64_t free = std::min(part_.flips(), flips_ - analysed_) - waiting_;
    return std::span(waiting_bits_).subspan(waiting_ * devices_, std::min(flips, free) * devices_);
}

void BitAnalyser::accept(std::span<const std::uint8_t> bits) {
    waiting_ += bits.size() / devices_;
    if (room(1).empty()) {
        analyse_part();
        analysed_ += waiting_;
        waiting_ = 0;
    }
}

void BitAnalyser::analyse_part() {
    pack_part();
    const std::size_t run = ceil_div(bits_per_task, waiting_);
    parallel_runs(devices_, run, [&](std::size_t begin, std::size_t end) {
        for (std::size_t device = begin; device < end; ++device) {
            counts_.streams[device].add(part_.of_device(device));
        }
    });
    count_pairs(counts_.neighbours, 8 * run);
    count_pairs(counts_.matrix, 8 * run);
    for (PackedBits* record : records_) {
        record->copy_from(part_, analysed_);
    }
}

/// Also sums each flip over the devices, while its bytes are in the cache.
void BitAnalyser::pack_part() {
    struct WordSums {
        std::uint64_t ones = 0;
        std::uint64_t squares = 0;
    };
    std::vector<WordSums> words(ceil_div(waiting_, 64));
    const std::size_t run = round_up(ceil_div(bits_per_task, 64 * devices_), 4);
    parallel_runs(words.size(), run, [&](std::size_t begin, std::size_t end) {
        std::array<std::uint32_t, 64> storage;
        for (std::size_t word = begin; word < end; ++word) {
            const std::uint8_t* bits = &waiting_bits_[64 * word * devices_];
            part_.pack_word(word, bits);
            const std::span sums(storage.data(), std::min<std::uint64_t>(64, waiting_ - 64 * word));
            sum_over_devices(bits, devices_, sums);
            for (const std::uint64_t sum : sums) {
                words[word].ones += sum;
                words[word].squares += sum * sum;
            }
        }
    });
    part_.truncate(waiting_);
    const std::span first_device = part_.of_device(0).words;
    for (std::size_t word = 0; word < words.size(); ++word) {
        const std::size_t window = std::min<std::size_t>(
            (analysed_ + 64 * word) / counts_.window_flips, counts_.array_windows.size() - 1);
        counts_.array_windows[window] += words[word].ones;
        counts_.first_device_windows[window] += std::popcount(first_device[word]);
        counts_.squared_sums += words[word].squares;
    }
}

void BitAnalyser::count_pairs(std::span<PairCount> pairs, std::size_t run) const {
    parallel_runs(pairs.size(), run, [&](std::size_t begin, std::size_t end) {
        for (PairCount& pair : pairs.subspan(begin, end - begin)) {
            pair.both += count_coincidences(part_.of_device(pair.first).words,
                                            part_.of_device(pair.second).words);
        }
    });
}

}  // namespace coinsim
