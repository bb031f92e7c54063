#include <string>

#include <coinsim/core/npy.hpp>
#include <coinsim/core/raw_values.hpp>

#include "support/files.hpp"
#include "support/settings.hpp"

namespace coinsim {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string npy_file(const std::string& type, const std::string& order, const std::string& shape,
                     const std::string& values) {
    const std::string header =
        "{'descr': '" + type + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + values;
}

TEST(Npy, ReadsBackWhatItWrites) {
    const Array array{{2, 1, 2}, std::vector<double>{1.5, -2, 1e300, 0}};
    const std::string contents = to_npy(array);
    EXPECT_EQ(contents.size() % 64, 4 * sizeof(double));
    const Array read = from_npy(contents, "a.npy");
    EXPECT_EQ(read.shape, array.shape);
    EXPECT_EQ(read.values, array.values);
}

TEST(Npy, ReadsBigEndianAndHalfPrecision) {
    EXPECT_THAT(values_as<int>(from_npy(npy_file(">i2", "False", "(2,)", "\1\2\xff\xfe"), "a")),
                ElementsAre(258, -2));
    EXPECT_THAT(values_as<float>(from_npy(npy_file("<f2", "False", "(2,)", "\0\xc1\1\0"s), "a")),
                ElementsAre(-2.5F, 0x1p-24F));
}

TEST(Npy, ReadsTheFirstRowsOfAFortranArray) {
    const test::ScratchFolder folder;
    const auto file = folder.write("a.npy", npy_file("|u1", "True", "(3, 2)", "\1\3\5\2\4\6"));
    const Array array = read_npy(file, 2);
    EXPECT_THAT(array.shape, ElementsAre(2, 2));
    EXPECT_THAT(values_as<int>(array), ElementsAre(1, 2, 3, 4));
}

TEST(Npy, RefusesFalseSizesAndOtherTypes) {
    const auto refusal = [](const std::string& type, const std::string& shape) {
        return test::refusal([&] { from_npy(npy_file(type, "False", shape, "12345678"), "a"); });
    };
    EXPECT_THAT(refusal("|u1", "(4000000000,)"), HasSubstr("cut short"));
    EXPECT_THAT(refusal("<f8", "(4294967296, 4294967296)"), HasSubstr("limit"));
    EXPECT_THAT(refusal("<f8", "(1, x)"), HasSubstr("shape"));
    EXPECT_THAT(refusal("<c8", "(1,)"), HasSubstr("c8"));
    EXPECT_THAT(refusal("|O", "(1,)"), HasSubstr("plain numbers"));
}

}  // namespace
}  // namespace coinsim
