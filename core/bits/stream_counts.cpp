#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include <coinsim/core/bits/stream_counts.hpp>

namespace coinsim {

void StreamCounts::add(BitSpan part) {
    std::array<std::int64_t, 1024> ones;
    for (std::span whole = part.words.first(part.flips / 64); !whole.empty();) {
        const std::span run = whole.first(flips_ == 0 ? 1 : std::min(whole.size(), ones.size()));
        count_ones(run, ones.data());
        if (flips_ == 0) {
            add_edge_word(run[0], 64);
        } else {
            count_changes(last_word_, run, changes_);
            ones_ += std::reduce(ones.begin(), ones.begin() + run.size());
            flips_ += 64 * run.size();
            last_word_ = run.back();
        }
        add_blocks({ones.data(), run.size()});
        whole = whole.subspan(run.size());
    }
    if (part.flips % 64 != 0) {
        add_edge_word(part.words.back(), part.flips % 64);
    }
}

/// In the stream's first and last words some flips have no partner.
void StreamCounts::add_edge_word(std::uint64_t word, unsigned flips) {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    for (std::size_t index = 0; index < measured_lags.size(); ++index) {
        const unsigned lag = measured_lags[index];
        const std::uint64_t paired = all >> (64 - flips) & all << (flips_ == 0 ? lag : 0);
        changes_[index] +=
            std::popcount((word ^ (word << lag | last_word_ >> (64 - lag))) & paired);
    }
    ones_ += std::popcount(word);
    flips_ += flips;
    last_word_ = word;
}

/// A Haar transform in place: each pair leaves its difference here and its sum to the next scale.
void StreamCounts::add_blocks(std::span<std::int64_t> ones) {
    for (std::size_t index = 0; !ones.empty(); ++index) {
        Scale scale = index < scales_.size() ? scales_[index] : scales_.emplace_back();
        std::size_t sums = 0;
        const auto add_pair = [&](std::int64_t first, std::int64_t second) {
            const auto difference = static_cast<double>(first - second);
            scale.squares += difference * difference;
            ones[sums++] = first + second;
        };
        std::size_t next = 0;
        if (scale.unpaired >= 0) {
            add_pair(scale.unpaired, ones[next++]);
        }
        for (; next + 1 < ones.size(); next += 2) {
            add_pair(ones[next], ones[next + 1]);
        }
        scale.unpaired = next < ones.size() ? ones[next] : -1;
        scales_[index] = scale;
        ones = ones.first(sums);
    }
}

double StreamCounts::semivariance(std::size_t index) const {
    const std::uint64_t compared = flips_ - std::min<std::uint64_t>(flips_, measured_lags[index]);
    return compared == 0 ? 0 : 0.5 * static_cast<double>(changes_[index]) / compared;
}

double StreamCounts::allan_variance(std::size_t scale) const {
    const auto block = static_cast<double>(block_flips(scale));
    return scales_[scale].squares / (2 * block * block * static_cast<double>(pairs(scale)));
}

}  // namespace coinsim
