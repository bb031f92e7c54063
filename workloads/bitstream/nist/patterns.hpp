// The two NIST tests that count overlapping patterns, in a sequence closed into a ring.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <coinsim/core/bits/packed_bits.hpp>

namespace coinsim::nist {

class PatternCounts {
public:
    /// Serves patterns of up to `longest` flips, which is at most 16 and no longer than `bits`.
    PatternCounts(BitSpan bits, unsigned longest);

    /// For a length of at least 2.
    std::array<double, 2> serial(unsigned length) const;
    /// Compares patterns of `length` and `length` + 1.
    double approximate_entropy(unsigned length) const;

private:
    double psi_squared(unsigned length) const;
    double phi(unsigned length) const;

    double flips_;
    std::vector<std::vector<std::uint32_t>> by_length_;
};

}  // namespace coinsim::nist
