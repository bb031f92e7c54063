#include <map>

#include <gtest/gtest.h>

#include <coinsim/core/bit_file.hpp>
#include <coinsim/core/table_file.hpp>
#include <coinsim/workloads/bitstream/nist/nist.hpp>
#include <coinsim/workloads/bitstream/nist/patterns.hpp>

#include "support/files.hpp"

namespace coinsim::nist {
namespace {

PackedBits from_digits(const std::string& digits) {
    return PackedBits::from_bytes(1, parse_bit_file(digits, "digits.txt").bits);
}

// The expected values are those of the worked examples in section 2 of SP 800-22 Rev. 1a.
TEST(Nist, MatchesTheWorkedExamplesOnAHundredDigitsOfPi) {
    const PackedBits packed = from_digits(
        "11001001000011111101101010100010001000010110100011"
        "00001000110100110001001100011001100010100010111000");
    const BitSpan bits = packed.of_device(0);
    EXPECT_NEAR(frequency(bits), 0.109599, 2e-6);
    EXPECT_NEAR(block_frequency(bits, 10), 0.706438, 2e-6);
    EXPECT_NEAR(runs(bits), 0.500798, 2e-6);
    EXPECT_NEAR(cumulative_sums(bits)[0], 0.219194, 2e-6);
    EXPECT_NEAR(cumulative_sums(bits)[1], 0.114866, 2e-6);
    EXPECT_NEAR(PatternCounts(bits, 3).approximate_entropy(2), 0.235301, 2e-6);
}

TEST(Nist, MatchesTheWorkedExamplesOfLongestRunAndSerial) {
    const PackedBits blocks = from_digits(
        "1100110000010101011011000100110011100000000000100100110101010001"
        "0001001111010110100000001101011111001100111001101101100010110010");
    EXPECT_NEAR(longest_run(blocks.of_device(0)), 0.180609, 2e-6);
    const std::array serial = PatternCounts(from_digits("0011011101").of_device(0), 3).serial(3);
    EXPECT_NEAR(serial[0], 0.808792, 2e-6);
    EXPECT_NEAR(serial[1], 0.670320, 2e-6);
}

TEST(Nist, MatchesNistsProgramOnAMillionDigits) {
    SKIP_WITHOUT_DATA();
    const std::map<std::string, std::size_t> place{
        {"Frequency", 0},         {"BlockFrequency", 1}, {"Runs", 2},
        {"LongestRun", 3},        {"CumulativeSums", 4}, {"Serial", 6},
        {"ApproximateEntropy", 8}};
    std::map<std::string, PValues> ours;
    for (const std::string input : {"e", "pi"}) {
        const BitRecord record = read_bit_file(test::data_path("nist/data." + input));
        ours[input] = all_tests(
            PackedBits::from_bytes(1, std::span(record.bits).first(sequence_flips)).of_device(0));
    }
    const TableFile expected = read_table(test::data_path("nist/p_values.csv"));
    int compared = 0;
    for (std::size_t row = 0; row < expected.rows(); ++row) {
        if (const auto test = place.find(expected.text(row, 1)); test != place.end()) {
            const auto index = test->second + static_cast<std::size_t>(expected.number(row, 2));
            EXPECT_NEAR(ours.at(expected.text(row, 0))[index], expected.number(row, 3), 2e-6)
                << expected.where(row, 3);
            ++compared;
        }
    }
    EXPECT_EQ(compared, 16);
}

TEST(Nist, ConstantBitsFailEveryTest) {
    for (const std::size_t flips : {128, 10'000, 1'000'000}) {
        const auto ones = PackedBits::from_bytes(1, std::vector<std::uint8_t>(flips, 1));
        for (const double p_value : all_tests(ones.of_device(0))) {
            EXPECT_LT(p_value, significance);
        }
    }
}

}  // namespace
}  // namespace coinsim::nist
