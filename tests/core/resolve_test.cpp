#include <gtest/gtest.h>

#include <coinsim/core/resolve.hpp>

#include "support/files.hpp"
#include "support/settings.hpp"

namespace coinsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Oven {
    enum class Mode { bake, grill };

    unsigned shelves = 2;
    std::optional<double> timer_s;
    Mode mode = Mode::bake;
    int fan = 0;
    std::filesystem::path manual;

    void declare(Parameters& parameters) {
        parameters.add("shelves", shelves, "How many").at_most(9).keyword("all", 99);
        parameters.add("timer_s", timer_s, "How long").above(0);
        parameters.choice("mode", mode, {"bake", "grill"}, "Which heat");
        parameters.add("fan", fan, "How fast")
            .only_if([this] { return mode == Mode::bake; }, "baking");
        const auto declare_door = [this](Parameters& door) { door.add("manual", manual, "Where"); };
        parameters.group("door", declare_door, "The door").or_file();
    }
};

std::string oven_refusal(std::string_view json) {
    return test::refusal([&] { test::configured<Oven>(json); });
}

TEST(Resolve, FillsTypedVariablesAndKeepsDefaults) {
    const auto oven = test::configured<Oven>(R"({"shelves": 3e0, /* on top */ "mode": "grill"})");
    EXPECT_EQ(oven.shelves, 3);
    EXPECT_EQ(oven.mode, Oven::Mode::grill);
    EXPECT_FALSE(oven.timer_s);
    EXPECT_EQ(test::configured<Oven>(R"({"shelves": "all"})").shelves, 99);
}

TEST(Resolve, NeverBendsAValueToFit) {
    for (const char* value : {"-1", "2.7", "10", "\"3\"", "true", "null", "[1]", "1e30"}) {
        EXPECT_THAT(oven_refusal(fmt::format(R"({{"shelves": {}}})", value)),
                    AllOf(HasSubstr("shelves is"), HasSubstr("an integer from 0 to 9")));
    }
    EXPECT_THAT(oven_refusal(R"({"timer_s": 0})"), HasSubstr("above 0"));
    EXPECT_THAT(oven_refusal(R"({"mode": "fry"})"), HasSubstr("one of bake, grill"));
}

TEST(Resolve, RefusesKeysThatWouldHaveNoEffect) {
    EXPECT_THAT(oven_refusal(R"({"shelfs": 1})"), HasSubstr("Did you mean \"shelves\"?"));
    EXPECT_THAT(oven_refusal(R"({"fan": 1, "mode": "grill"})"), HasSubstr("only when baking"));
    EXPECT_THAT(oven_refusal(R"({"fan": 1, "fan": 2})"), HasSubstr("\"fan\" appears twice"));
    EXPECT_THAT(oven_refusal(R"({"door.manual": "x"})"), HasSubstr("nested objects"));
}

TEST(Resolve, AMissingKeyPointsToItsMisspelling) {
    const auto refused = [](std::string_view json) {
        int shelves = 0;
        const auto declare = [&](Parameters& keys) { keys.add("shelves", shelves, "").required(); };
        return test::refusal([&] { resolve(declare, Settings(parse_json(json, ""), {})); });
    };
    EXPECT_THAT(refused(R"({"shelfs": 1})"), HasSubstr("Is \"shelfs\" a misspelling"));
    EXPECT_THAT(refused(R"({"fan": 1})"), testing::Not(HasSubstr("misspelling")));
}

TEST(Resolve, NamesTheLineOfBrokenJsonAndRefusesDeepNesting) {
    EXPECT_THAT(oven_refusal("{\n\"fan\": }"), HasSubstr("line 2"));
    EXPECT_THAT(oven_refusal(std::string(100000, '[')), HasSubstr("levels deep"));
}

TEST(Resolve, APathStartsAtTheFileThatHoldsIt) {
    const test::ScratchFolder folder;
    folder.write("parts/door.json", R"({"manual": "door.txt"})");
    Settings settings(parse_json(R"({"door": "parts/door.json"})", ""), {"study", folder.path()});
    const auto manual = [&] {
        Oven oven;
        resolve([&](Parameters& parameters) { oven.declare(parameters); }, settings)
            .require_all_used();
        return oven.manual;
    };
    const std::filesystem::path root = std::filesystem::canonical(folder.path());
    EXPECT_EQ(manual(), root / "parts/door.txt");
    settings.set("door.manual", "mine.txt", {"--set", root / "elsewhere"});
    EXPECT_EQ(manual(), root / "elsewhere/mine.txt");
}

TEST(Registry, RefusesASecondModelOfOneNameAndAddsNoneOfItsLibrary) {
    register_models({{"tray", "flat"}});
    const auto add_again = [] {
        register_models({{.kind = "tray", .name = "deep"},
                         {.kind = "tray", .name = "flat", .plugin = "libtrays.so"}});
    };
    EXPECT_THAT(test::refusal(add_again), AllOf(HasSubstr("libtrays.so"), HasSubstr("\"flat\"")));
    EXPECT_EQ(registered("tray").size(), 1);
}

}  // namespace
}  // namespace coinsim
