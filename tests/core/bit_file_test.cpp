#include <gmock/gmock.h>

#include <coinsim/core/bit_file.hpp>
#include <coinsim/core/npy.hpp>

#include "support/settings.hpp"

namespace coinsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(BitFile, EveryFormGivesTheSameBits) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.txt", "   11010\r\n   001\r\n"},
        {"a.txt", "Junction 4\n1101 0001"},
        {"a.txt", "1,1,0,1,0,0,0,1\n"},
        {"a.txt", "1\n1\n0\n1\n0\n0\n0\n1\n"},
        {"a.csv", "State\n1\n1\n-1\n1\n-1\n-1\n-1\n1\n"},
        {"a.csv", "up\nTRUE\nTRUE\nFALSE\nTRUE\nFALSE\nFALSE\nFALSE\nTRUE\n"},
        {"a.csv", "n;bit\n1;1\n2;1\n3;0\n4;1\n5;0\n6;0\n7;0\n8;1\n"},
        {"a.csv", "bit,note\n1,ok\n1,\n0,\n1,\n0,\n0,\n0,\n1,end\n"},
        {"a.BIN", "\xD1"},
        {"a.bin", std::string("\1\1\0\1\0\0\0\1", 8)},
        {"a.npy", to_npy({{8}, std::vector<float>{1, 1, -1, 1, -1, -1, -1, 1}})},
    };
    for (const auto& [name, contents] : files) {
        const BitRecord record = parse_bit_file(contents, name);
        EXPECT_THAT(record.bits, ElementsAre(1, 1, 0, 1, 0, 0, 0, 1)) << contents;
        EXPECT_EQ(record.devices, 1);
    }
}

TEST(BitFile, ATableHasAColumnForEachDeviceAndMayGiveThePeriod) {
    const std::string text = "Time (us),a,b\n0,1,0\n2,1,0\n4,0,1\n6,1,1\n";
    const BitRecord both = parse_bit_file(text, "a.csv");
    EXPECT_THAT(both.of_device(1), ElementsAre(0, 0, 1, 1));
    EXPECT_DOUBLE_EQ(both.period_s.value(), 2e-6);
    EXPECT_THAT(parse_bit_file(text, "a.csv", "A").bits, ElementsAre(1, 1, 0, 1));
}

TEST(BitFile, RefusesWhatIsNotBits) {
    const auto refusal = [](const std::string& contents, const std::string& name) {
        return test::refusal([&] { parse_bit_file(contents, name); });
    };
    EXPECT_THAT(refusal("0101\n0121\n", "a.txt"), HasSubstr("a.txt, line 2: \"21\""));
    EXPECT_THAT(refusal("b\n0\n1\n-1\n", "a.csv"), HasSubstr("line 4, column \"b\": -1 is not"));
    EXPECT_THAT(refusal("t_s,b\n0,1\n1,0\n2,1\n3,1\n4,0\n7,1\n", "a.csv"), HasSubstr("line 7"));
    EXPECT_THAT(refusal("", "a.bin"), HasSubstr("holds no bits"));
    EXPECT_THAT(refusal(to_npy({{2}, std::vector<std::uint8_t>{1, 209}}), "a.npy"),
                HasSubstr("entry 1 is 209"));
}

}  // namespace
}  // namespace coinsim
