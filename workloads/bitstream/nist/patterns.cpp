#include <cmath>
#include <numbers>

#include <coinsim/core/statistics.hpp>
#include <coinsim/workloads/bitstream/nist/patterns.hpp>

namespace coinsim::nist {

PatternCounts::PatternCounts(BitSpan bits, unsigned longest)
    : flips_(static_cast<double>(bits.flips)), by_length_(longest + 1) {
    const std::uint64_t mask = (1U << longest) - 1;
    by_length_[longest].resize(mask + 1);
    std::uint32_t* counts = by_length_[longest].data();
    std::uint64_t first = 0;
    for (; first + 64 <= bits.flips; first += 48) {
        std::uint64_t window = bits.take(first, 64);
        for (int step = 0; step < 48; ++step, window >>= 1) {
            ++counts[window & mask];
        }
    }
    for (; first < bits.flips; ++first) {
        const unsigned left = bits.flips - first;
        ++counts[(bits.take(first, left) | bits.take(0, longest) << left) & mask];
    }
    for (unsigned length = longest; length-- > 0;) {
        const std::vector<std::uint32_t>& longer = by_length_[length + 1];
        by_length_[length].resize(longer.size() / 2);
        for (std::size_t pattern = 0; pattern < longer.size() / 2; ++pattern) {
            by_length_[length][pattern] = longer[pattern] + longer[pattern + longer.size() / 2];
        }
    }
}

double PatternCounts::psi_squared(unsigned length) const {
    std::uint64_t squares = 0;
    for (const std::uint64_t count : by_length_[length]) {
        squares += count * count;
    }
    return std::ldexp(static_cast<double>(squares), static_cast<int>(length)) / flips_ - flips_;
}

std::array<double, 2> PatternCounts::serial(unsigned length) const {
    const double first = psi_squared(length) - psi_squared(length - 1);
    const double second = first - (psi_squared(length - 1) - psi_squared(length - 2));
    return {chi_squared_tail(first, 1U << (length - 1)),
            chi_squared_tail(second, 1U << (length - 2))};
}

double PatternCounts::phi(unsigned length) const {
    double sum = 0;
    for (const double count : by_length_[length]) {
        sum += count > 0 ? count * std::log(count / flips_) : 0;
    }
    return sum / flips_;
}

double PatternCounts::approximate_entropy(unsigned length) const {
    const double entropy = phi(length) - phi(length + 1);
    return chi_squared_tail(2 * flips_ * (std::numbers::ln2 - entropy), 1U << length);
}

}  // namespace coinsim::nist
