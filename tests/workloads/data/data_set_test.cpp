#include <numeric>

#include <coinsim/core/npy.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>

#include "support/files.hpp"
#include "support/settings.hpp"

namespace coinsim {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::FloatEq;
using testing::HasSubstr;
using Bytes = std::vector<std::uint8_t>;

class Data : public testing::Test {
protected:
    DataSet open(const std::string& name, const std::string& contents, const Shape& shape,
                 const DataOptions& options = {.input_scale = 1}) {
        return open_data(folder.write(name, contents), Split::test, options, shape, {});
    }

    std::string refusal(const std::string& name, const std::string& contents, const Shape& shape) {
        return test::refusal([&] { open(name, contents, shape).check_classes(3); });
    }

    static std::vector<float> input(const DataSet& set, std::size_t index, std::size_t size) {
        std::vector<float> values(size);
        set.read(index, 1, values);
        return values;
    }

    static std::vector<int> list(std::span<const std::int32_t> values) {
        return {values.begin(), values.end()};
    }

    test::ScratchFolder folder;
};

const std::string idx_images = "\0\0\x08\3\0\0\0\2\0\0\0\1\0\0\0\2\1\2\x33\xff"s;

TEST_F(Data, IdxBytesAreScaledToOne) {
    folder.write("t10k-images.idx3-ubyte", idx_images);
    folder.write("t10k-labels.idx1-ubyte", "\0\0\x08\1\0\0\0\2\7\4"s);
    const DataSet set = open_data(folder.path(), Split::test, {}, {2}, {});
    EXPECT_THAT(list(set.labels()), ElementsAre(7, 4));
    EXPECT_THAT(input(set, 1, 2), ElementsAre(FloatEq(0.2F), 1));
    EXPECT_EQ(set.step(), 1.0F / 255);
    EXPECT_FALSE(has_split(folder.path(), Split::train));
    EXPECT_THAT(list(set.subset({1}).labels()), ElementsAre(4));
    EXPECT_EQ(input(set.subset({1}), 0, 2), input(set, 1, 2));
}

TEST_F(Data, ALimitReadsNoFurtherThanNeeded) {
    folder.write("t10k-images-idx3-ubyte", idx_images.substr(0, 19));
    EXPECT_EQ(open_data(folder.path(), Split::test, {}, {2}, 1).size(), 1);
    EXPECT_THAT(test::refusal([&] { open_data(folder.path(), Split::test, {}, {2}, {}); }),
                HasSubstr("cut short"));
}

TEST_F(Data, ChannelsMoveToWhereTheNetworkHasThem) {
    Bytes pixels(3 * 4 * 2);
    std::iota(pixels.begin(), pixels.end(), 0);
    const DataSet set = open("x.npy", to_npy({{1, 3, 4, 2}, pixels}), {2, 3, 4},
                             {.input_scale = 1, .input_mean = {0, 1}, .input_std = {1, 2}});
    const std::vector<float> values = input(set, 0, 24);
    EXPECT_EQ(values[5], 10);
    EXPECT_EQ(values[12 + 5], (11 - 1) / 2);
    EXPECT_FALSE(set.step());
    EXPECT_THAT(refusal("x.npy", to_npy({{1, 4, 6}, pixels}), {6, 4}),
                HasSubstr("4×6, and the network takes 6×4"));
}

/// The expected pixels are those of Pillow's bilinear resize.
TEST_F(Data, ResizesAndCropsAsTorchvisionDoes) {
    Bytes pixels(7 * 12);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        pixels[i] = i * i * 7 % 256;
    }
    const auto fitted = [&](const std::vector<std::uint32_t>& resize) {
        const DataOptions options{.input_scale = 1, .resize = resize, .crop = {4, 3}};
        return input(open("x.npy", to_npy({{1, 7, 12}, pixels}), {1, 4, 3}, options), 0, 12);
    };
    const auto near = [](const std::vector<float>& expected) {
        return testing::Pointwise(testing::FloatNear(1), expected);
    };
    EXPECT_THAT(fitted({4}), near({137, 193, 128, 175, 144, 128, 169, 159, 179, 113, 110, 105}));
    EXPECT_THAT(fitted({9, 15}), near({184, 217, 181, 216, 194, 121, 231, 154, 85, 220, 188, 164}));
}

TEST_F(Data, CifarRecordsArePlanesOfColour) {
    const std::string record =
        "\2" + std::string(1024, 1) + std::string(1024, 2) + std::string(1024, 3);
    const DataSet set = open("batch.bin", record + record, {32, 32, 3});
    EXPECT_THAT(list(set.labels()), ElementsAre(2, 2));
    EXPECT_EQ(input(set, 1, 3072)[4], 2);
    EXPECT_THAT(refusal("batch.bin", record + '\1', {3, 32, 32}), HasSubstr("3074 bytes"));
    EXPECT_THAT(refusal("batch.bin", record, {3072}), HasSubstr("channel_order"));
}

TEST_F(Data, ATableFindsItsLabels) {
    for (const char* text : {"a,Label,b\n0.5,2,1\n3,0,4\n", "2;0,5;1\r\n0;3;4,0\r\n"}) {
        const DataOptions options{.label_column =
                                      text[0] == 'a' ? std::nullopt : std::optional("column 1"s)};
        const DataSet set = open("d.csv", text, {2}, options);
        EXPECT_THAT(list(set.labels()), ElementsAre(2, 0));
        EXPECT_THAT(input(set, 0, 2), ElementsAre(0.5, 1));
    }
    EXPECT_THAT(list(open("d.csv", "w,h,kind\n1,2,rose\n3,4,iris\n", {2}).labels()),
                ElementsAre(1, 0));
    EXPECT_THAT(input(open("d.csv", "1,255,0\n0,3,0\n", {2}, {}), 0, 2), ElementsAre(1, 0));
}

TEST_F(Data, FaultsInATableAreNamed) {
    EXPECT_THAT(refusal("d.csv", "1,2,0\n0,3,1\n", {2}), HasSubstr("label_column"));
    EXPECT_THAT(refusal("d.csv", "a,y\n1,0\n,1\n", {1}), HasSubstr("line 3"));
    EXPECT_THAT(refusal("d.csv", "a,y\n1,0\n2,3\n", {1}), HasSubstr("the label 3"));
    EXPECT_THAT(refusal("d.csv", "a,y\n1,-1\n2,0\n3,1\n", {1}), HasSubstr("-1"));
    EXPECT_THAT(refusal("d.csv", "a,y\n1,cat\n2,dog\n", {1}), HasSubstr("class_map"));
}

TEST_F(Data, AClassMapPicksTheOutputsInUse) {
    for (const auto& map :
         {folder.write("lines.txt",
                       "\xEF\xBB\xBF"
                       "dog barks\r\nowl\r\ncat\r\n"),
          folder.write("by_name.json", R"({"cat": 2, "dog": 0, "owl": 1})"),
          folder.write("by_output.json", R"({"0": ["dog", "barks"], "2": "cat"})")}) {
        const DataSet set = open("d.csv", "a,y\n1,cat\n2,dog\n", {1}, {.class_map = map});
        EXPECT_THAT(list(set.classes()), ElementsAre(0, 2));
        EXPECT_THAT(list(set.labels()), ElementsAre(1, 0));
    }
}

TEST_F(Data, AnArrayOfTheNetworksOwnShapeIsNeverTransposed) {
    std::vector<float> values(20);
    std::iota(values.begin(), values.end(), 0);
    const DataSet set = open("d.npy", to_npy({{1, 5, 2, 2}, values}), {5, 2, 2},
                             {.channel_order = ChannelOrder::first});
    EXPECT_EQ(input(set, 0, 20), values);
}

TEST_F(Data, OtherDataSettleOnlyWhatATableLeavesOpen) {
    const auto first = [&](const std::string& name, const std::string& contents, bool are_bytes) {
        const DataOptions options{.needs_labels = false, .whole_numbers_are_bytes = are_bytes};
        return input(open(name, contents, {2}, options), 0, 2)[0];
    };
    EXPECT_FLOAT_EQ(first("a.csv", "a,b\n51,0\n3,4\n", true), 0.2F);
    EXPECT_FLOAT_EQ(first("b.csv", "a,b\n1,0\n0,1\n", true), 1);
    EXPECT_FLOAT_EQ(first("c.npy", to_npy({{1, 2}, Bytes{51, 0}}), false), 0.2F);
    EXPECT_FLOAT_EQ(first("d.npy", to_npy({{1, 2}, std::vector<float>{1, 0}}), true), 1);
}

TEST_F(Data, ATablesRowsStayOnDiskAndAChangeToThemIsNoticed) {
    const DataSet set = open("d.csv", "a,label,b\n1.5,0,2\n\n3,1,-4\n", {2});
    EXPECT_THAT(input(set, 1, 2), ElementsAre(3, -4));
    const auto file = folder.write("d.csv", "a,label,b\n1.5,0,2\n\n7,1,-8\n");
    last_write_time(file, last_write_time(file) + std::chrono::seconds(1));
    EXPECT_THAT(test::refusal([&] { input(set, 1, 2); }), HasSubstr("changed"));
    EXPECT_THAT(refusal("e.csv", "a,label,b\n1,0,2\n1,1,1e300\n", {2}),
                HasSubstr("line 3, column \"b\""));
    EXPECT_THAT(refusal("f.csv", "", {2}), HasSubstr("no rows"));
}

}  // namespace
}  // namespace coinsim
