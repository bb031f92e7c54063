#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

#include <coinsim/core/bits/count_kernel.hpp>
#include <coinsim/core/statistics.hpp>
#include <coinsim/workloads/bitstream/nist/nist.hpp>
#include <coinsim/workloads/bitstream/nist/patterns.hpp>

namespace coinsim::nist {
namespace {

/// Calls `visit(word, count)` for the flips from `first` to `end`, up to 64 at a time.
template <class Visit>
void for_each_word(BitSpan bits, std::uint64_t first, std::uint64_t end, Visit visit) {
    for (; first < end; first += 64) {
        const auto count = static_cast<unsigned>(std::min<std::uint64_t>(64, end - first));
        visit(bits.take(first, count), count);
    }
}

double share_of_ones(BitSpan bits) {
    return static_cast<double>(count_coincidences(bits.words, bits.words)) / bits.flips;
}

unsigned longest_run_between(BitSpan bits, std::uint64_t first, std::uint64_t end) {
    unsigned longest = 0;
    unsigned open = 0;
    for_each_word(bits, first, end, [&](std::uint64_t word, unsigned count) {
        const unsigned leading = std::countr_one(word);
        unsigned inner = 0;
        for (std::uint64_t rest = word; rest != 0; rest &= rest << 1) {
            ++inner;
        }
        longest = std::max({longest, open + leading, inner});
        open = leading == count ? open + count : std::countl_one(word << (64 - count));
    });
    return longest;
}

/// The chance of each longest run in a block, from `shortest` or less upwards (section 3.4).
struct RunClasses {
    std::uint64_t block_flips;
    unsigned shortest;
    std::vector<double> chances;
};

RunClasses run_classes(std::uint64_t flips) {
    if (flips < 6272) {
        return {8, 1, {0.21484375, 0.3671875, 0.23046875, 0.1875}};
    }
    if (flips < 750'000) {
        return {
            128, 4, {0.1174035788, 0.242955959, 0.249363483, 0.17517706, 0.102701071, 0.112398847}};
    }
    return {10'000, 10, {0.0882, 0.2092, 0.2483, 0.1933, 0.1208, 0.0675, 0.0727}};
}

/// The chance that a walk of `steps` strays as far as `reach` (section 2.13).
double excursion_chance(std::int64_t reach, std::int64_t steps) {
    const double unit = static_cast<double>(reach) / std::sqrt(2 * static_cast<double>(steps));
    const auto below = [&](std::int64_t multiple) { return std::erfc(-unit * multiple) / 2; };
    double chance = 1;
    for (std::int64_t k = (-steps / reach + 1) / 4; k <= (steps / reach - 1) / 4; ++k) {
        chance -= below(4 * k + 1) - below(4 * k - 1);
    }
    for (std::int64_t k = (-steps / reach - 3) / 4; k <= (steps / reach - 1) / 4; ++k) {
        chance += below(4 * k + 3) - below(4 * k + 1);
    }
    return std::clamp(chance, 0.0, 1.0);
}

}  // namespace

double frequency(BitSpan bits) {
    return std::erfc(std::abs(2 * share_of_ones(bits) - 1) * std::sqrt(bits.flips / 2.0));
}

double block_frequency(BitSpan bits, std::uint64_t block_flips) {
    const std::uint64_t blocks = bits.flips / block_flips;
    double squares = 0;
    for (std::uint64_t block = 0; block < blocks; ++block) {
        double sum = 0;
        for_each_word(
            bits, block * block_flips, (block + 1) * block_flips,
            [&](std::uint64_t word, unsigned count) { sum += 2.0 * std::popcount(word) - count; });
        squares += sum * sum;
    }
    return chi_squared_tail(squares / block_flips, static_cast<double>(blocks));
}

double runs(BitSpan bits) {
    const auto flips = static_cast<double>(bits.flips);
    const double share = share_of_ones(bits);
    if (std::abs(share - 0.5) >= 2 / std::sqrt(flips)) {
        return 0;
    }
    double count = 1;
    std::uint64_t before = bits.take(0, 1);
    for_each_word(bits, 0, bits.flips, [&](std::uint64_t word, unsigned length) {
        count += std::popcount((word ^ (word << 1 | before)) << (64 - length));
        before = word >> 63;
    });
    const double changes = 2 * share * (1 - share);
    return std::erfc(std::abs(count - flips * changes) / (changes * std::sqrt(2 * flips)));
}

double longest_run(BitSpan bits) {
    const RunClasses classes = run_classes(bits.flips);
    const std::uint64_t blocks = bits.flips / classes.block_flips;
    std::vector<double> counts(classes.chances.size());
    for (std::uint64_t block = 0; block < blocks; ++block) {
        const unsigned run = longest_run_between(bits, block * classes.block_flips,
                                                 (block + 1) * classes.block_flips);
        ++counts[std::min<std::size_t>(run - std::min(run, classes.shortest), counts.size() - 1)];
    }
    double statistic = 0;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const double expected = classes.chances[index] * static_cast<double>(blocks);
        statistic += std::pow(counts[index] - expected, 2) / expected;
    }
    return chi_squared_tail(statistic, static_cast<double>(counts.size() - 1));
}

std::array<double, 2> cumulative_sums(BitSpan bits) {
    std::int64_t sum = 0;
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    for_each_word(bits, 0, bits.flips, [&](std::uint64_t word, unsigned count) {
        const std::int64_t ups = std::popcount(word);
        const std::int64_t downs = count - ups;
        if (sum + ups <= highest && sum - downs >= lowest) {
            sum += ups - downs;
            return;
        }
        for (; count > 0; --count, word >>= 1) {
            sum += 2 * static_cast<std::int64_t>(word & 1) - 1;
            lowest = std::min(lowest, sum);
            highest = std::max(highest, sum);
        }
    });
    const auto steps = static_cast<std::int64_t>(bits.flips);
    return {excursion_chance(std::max(highest, -lowest), steps),
            excursion_chance(std::max(highest - sum, sum - lowest), steps)};
}

PValues all_tests(BitSpan bits) {
    const auto log_flips = static_cast<unsigned>(std::bit_width(bits.flips) - 1);
    const unsigned serial_length = std::min(16U, log_flips - 3);
    const PatternCounts patterns(bits, serial_length);
    const std::array sums = cumulative_sums(bits);
    const std::array serial = patterns.serial(serial_length);
    return {frequency(bits),
            block_frequency(bits, 128),
            runs(bits),
            longest_run(bits),
            sums[0],
            sums[1],
            serial[0],
            serial[1],
            patterns.approximate_entropy(std::min(10U, log_flips - 6))};
}

}  // namespace coinsim::nist
