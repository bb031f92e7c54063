#include <cmath>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/heading.hpp>
#include <coinsim/core/table_file.hpp>

namespace coinsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<double> cells_of(const TableFile& table) {
    return {table.numbers().begin(), table.numbers().end()};
}

std::string table_refusal(const std::string& text) {
    try {
        TableFile(text, "t.csv").numbers();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(TableFile, AFirstRowOfErrorsIsNotTakenForTheHeader) {
    for (const std::string cells : {"#DIV/0!,#VALUE!", "err,err", "(0.69),(0.46)"}) {
        const TableFile table("a,b,label\n" + cells + ",cat\n1,2,bee\n3,4,ant\n5,6,ant\n", "t.csv");
        EXPECT_EQ(table.rows(), 4) << cells;
        EXPECT_EQ(table.name(0), "a") << cells;
    }
}

TEST(TableFile, ShortNumberedHeadersOfPandasAreNotData) {
    EXPECT_THAT(cells_of(TableFile(",0,1\n0,0.5,7\n1,2.5,8\n", "t.csv")),
                ElementsAre(0.5, 7, 2.5, 8));
}

TEST(TableFile, EveryWayOfSavingGivesTheCleanResult) {
    for (const std::string text : {
             "dose,p\n0.5,0.25\n-2,1\n",
             "\uFEFFdose,p\r\n0.5,0.25\r\n-2,1",
             "dose,p\r0.5,0.25\r-2,1\r",
             "DOSE;P\n0,5;0,25\n-2;1\n",
             "dose\tp\n\t\n0.5\t2.5E-01\n\t\n\u22122\t+1\n",
             "Run 7, second try\n\ndose,p\n0.5,25%\n,\n-2,100 %\n",
             "Results;;\nTemperature;300;\n;;\ndose;p;\n0,5;0,25;\n-2;1;\n",
             "\"dose\",\"p\"\n\"0,5\",\"0,25\"\n\"-2\",\"1\"\n",
             "# dose p\n  0.5   0.25\n# a remark\n -2     1\n",
             "dose p\n0,5 0,25\n-2 1\n",
             "sep=|\ndose | p\n0.5 | 0.25\n-2 | 1\n",
             ",dose,p\n0,0.5,0.25\n1,-2,1\n",
             ",,\n,dose,p\n,0.5,0.25\n,-2,1\n",
         }) {
        SCOPED_TRACE(text);
        const TableFile table(text, "t.csv");
        EXPECT_THAT(cells_of(table), ElementsAre(0.5, 0.25, -2, 1));
        EXPECT_EQ(table.column("dose"), 0);
        EXPECT_EQ(table.column("p"), 1);
    }
}

TEST(TableFile, TheHeaderIsOptional) {
    const TableFile table("My curve\n0.47\t0\n\t\n0.49\t4.00E-04\n", "t.txt");
    EXPECT_FALSE(table.has_header());
    EXPECT_THAT(table.title(), ElementsAre("My curve"));
    EXPECT_THAT(cells_of(table), ElementsAre(0.47, 0, 0.49, 4e-4));
    EXPECT_EQ(table.where(1, 1), "t.txt, line 4, column 2");
}

TEST(TableFile, HeadersMayHoldNumbersAndUnits) {
    EXPECT_EQ(TableFile("0,1,label\n5,6,1\n7,8,0\n", "t").rows(), 2);
    EXPECT_EQ(TableFile("0,1,2,3,4,5,6,7\n9,9,9,9,9,9,9,9\n", "t").rows(), 1);
    EXPECT_EQ(TableFile("V,295,300\n0.5,0.1,0.2\n", "t").name(2), "300");
    EXPECT_EQ(TableFile("Voltage,P\nmV,%\n500,10\n600,20\n", "t").name(1), "P (%)");
    EXPECT_EQ(TableFile("Voltage (mV) P (%)\n500 10\n", "t").name(0), "Voltage (mV)");
}

TEST(TableFile, KeepsTextAndMissingValues) {
    const TableFile table("x,\"the\nclass\"\n1,\"a \"\"b\"\", c\"\nNA,no\n3,\n4,no\n", "t.csv");
    EXPECT_EQ(table.text(0, table.column("The class")), "a \"b\", c");
    EXPECT_TRUE(table.is_missing(1, 0));
    EXPECT_TRUE(table.is_missing(2, 1));
    EXPECT_FALSE(table.is_missing(1, 1));
    EXPECT_EQ(table.where(1, 0), "t.csv, line 4, column \"x\"");
}

TEST(TableFile, ErrorsNameLineAndValue) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x,y\n1,2\n3,abc\n5,6\n", "t.csv, line 3, column \"y\": \"abc\" is not a finite number"},
        {"x,y\nabc,2\n3,4\n5,6\n", "line 2, column \"x\": \"abc\""},
        {"1,abc\n3,4\n5,6\n", "line 1, column 2: \"abc\""},
        {"#DIV/0!,0.5\n3,4\n5,6\n", "line 1, column 1: \"#DIV/0!\""},
        {"x,y\n1,inf\n3,4\n", "\"inf\" is not a finite number"},
        {"x,y\n1,2\n3,\n", "line 3, column \"y\": the value is missing"},
        {"x,y\n1\n3,4\n5,6\n", "line 2: expected 2 cells but found 1"},
        {"x,y\n1,2,3\n3,4\n5,6\n", "line 2: expected 2 cells but found 3"},
        {"x,y\n1,\"2\n3,4\n", "line 2: a quote is never closed"},
        {"x\ty\n1,234\t5\n", "\"1,234\" the mark may separate decimals or thousands"},
        {"x;y\n1.234;0,5\n", "Use one decimal mark"},
        {"x,y\n0,5,0,25\n", "names 2 of the 4 columns"},
        {"x\n0,5\n0,25\n", "write decimals with a point"},
        {std::string("x\0,\0y\0", 6), "UTF-16"},
        {"\xB5m,y\n1,2\n", "not UTF-8"},
        {"x,y\n", "no rows of data"},
        {"", "no rows of data"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(table_refusal(text), HasSubstr(message)) << text;
    }
}

TEST(TableFile, HeadingsGiveQuantityAndUnit) {
    const auto in_si = [](std::string_view name) {
        return table::parse_unit(table::parse_heading(name).unit).value().to_si(2);
    };
    EXPECT_EQ(table::parse_heading("Pulse width [ns]").quantity, "pulsewidth");
    EXPECT_EQ(table::parse_heading("trial_count").unit, "");
    EXPECT_DOUBLE_EQ(in_si("time_us"), 2e-6);
    EXPECT_DOUBLE_EQ(in_si("VOLTAGE (MV)"), 2e-3);
    EXPECT_DOUBLE_EQ(in_si("R / kOhm"), 2e3);
    EXPECT_DOUBLE_EQ(in_si("T (\u00B0C)"), 275.15);
    EXPECT_DOUBLE_EQ(in_si("V\uFF08mV\uFF09"), 2e-3);
    EXPECT_DOUBLE_EQ(in_si("P%"), 0.02);
}

RC_GTEST_PROP(TableFile, NumbersSurviveAnySeparator, ()) {
    const auto columns = *rc::gen::inRange<std::size_t>(1, 6);
    const auto values = *rc::gen::container<std::vector<double>>(columns * *rc::gen::inRange(1, 9),
                                                                 rc::gen::arbitrary<double>());
    const char separator = *rc::gen::elementOf(std::string(",;\t| "));
    std::string text;
    for (std::size_t index = 0; index < values.size(); ++index) {
        text += fmt::format("{:.17e}{}", values[index], (index + 1) % columns ? separator : '\n');
    }
    RC_ASSERT(cells_of(TableFile(text, "t")) == values);
}

}  // namespace
}  // namespace coinsim
