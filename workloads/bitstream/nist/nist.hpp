// Seven tests of randomness from NIST SP 800-22 Rev. 1a. Each gives a p-value, which is uniform
// for fair, independent bits.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <coinsim/core/bits/packed_bits.hpp>

namespace coinsim::nist {

/// The length of a tested sequence, and the p-value below which it fails.
inline constexpr std::uint64_t sequence_flips = 1'000'000;
inline constexpr std::uint64_t fewest_flips = 128;
inline constexpr double significance = 0.01;

/// Cumulative sums and serial give two p-values each.
inline constexpr std::array<std::string_view, 9> test_names{
    "frequency",   "block_frequency", "runs",
    "longest_run", "cumulative_sums", "cumulative_sums_backward",
    "serial",      "serial_second",   "approximate_entropy"};
using PValues = std::array<double, test_names.size()>;

/// Uses the defaults of NIST's program: blocks of 128, and patterns of 16 for serial and 10 for
/// approximate entropy, or the longest that a shorter sequence allows. It needs `fewest_flips`.
PValues all_tests(BitSpan bits);

double frequency(BitSpan bits);
double block_frequency(BitSpan bits, std::uint64_t block_flips);
double runs(BitSpan bits);
double longest_run(BitSpan bits);
/// Forward, then backward.
std::array<double, 2> cumulative_sums(BitSpan bits);

}  // namespace coinsim::nist
