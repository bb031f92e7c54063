#include <coinsim/sim/store/store.hpp>
#include <coinsim/sim/store/stored_json.hpp>

#include "sim/toy_study.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;

class Stores : public ToyStudy {
protected:
    /// How many rows really ran.
    std::size_t runs_in(const std::string& members) {
        std::size_t runs = 0;
        options.progress = [&](const Progress& progress) {
            runs = progress.stage == "Running" ? progress.total : runs;
        };
        run(members);
        options.progress = [](const Progress&) {};
        return runs;
    }

    std::string clean_csv(const std::string& members) const {
        run_study(study(members), {.out = folder.path() / "clean"});
        return read_file(folder.path() / "clean/results.csv");
    }

    const std::string noisy = R"("workload": {"scatter": 0.01}, "repeats": 2,
                                 "sweep": {"workload.bits": [1, 2, 3, 4, 5]})";
};

TEST_F(Stores, ARerunSkipsFinishedPointsAndAWiderSweepRunsOnlyTheNewOnes) {
    EXPECT_EQ(runs_in(R"("sweep": {"workload.bits": [1, 2]})"), 2);
    EXPECT_EQ(runs_in(R"("sweep": {"workload.bits": [1, 2]})"), 0);
    EXPECT_EQ(runs_in(R"("sweep": {"workload.bits": [3, 1, 2], "workload.x": [0]})"), 1);
    EXPECT_EQ(runs_in(R"("sweep": {"workload.bits": [3, 1, 2]}, "repeats": 2)"), 3);
    EXPECT_FALSE(std::filesystem::exists(options.out / "earlier"));
}

TEST_F(Stores, AChangedInputRunsAgainAndTheEarlierResultsStay) {
    const std::string members = R"("workload": {"input": "in.txt"})";
    folder.write("in.txt", "abc");
    EXPECT_EQ(runs_in(members), 1);
    const std::string first = saved("results.csv");
    folder.write("in.txt", "abd");
    EXPECT_EQ(runs_in(members), 1);
    EXPECT_EQ(saved("earlier/1/results.csv"), first);
    EXPECT_NE(saved("results.csv"), first);
}

TEST_F(Stores, AMovedInputIsTheSameInput) {
    folder.write("a/in.txt", "abc");
    folder.write("b/in.txt", "abc");
    EXPECT_EQ(runs_in(R"("workload": {"input": "a/in.txt"})"), 1);
    EXPECT_EQ(runs_in(R"("workload": {"input": "b/in.txt"})"), 0);
}

TEST_F(Stores, AnInputThatChangesDuringARunIsNotStoredUnderTheOldName) {
    const auto input = folder.write("in.txt", "abc");
    const auto written = std::filesystem::last_write_time(input);
    options.progress = [&](const Progress& progress) {
        if (progress.stage == "Running" && progress.done >= 1) {
            folder.write("in.txt", "abcd");
            std::filesystem::last_write_time(input, written + std::chrono::seconds(1));
        }
    };
    const Json results = run(R"("workload": {"input": "in.txt"}, "repeats": 2)");
    EXPECT_EQ(column(results["points"], "figures", "length").dump(), "[3.0]");
    EXPECT_THAT(results["failures"][0]["error"].dump(), HasSubstr("changed"));
}

TEST_F(Stores, ADamagedPointRunsAgain) {
    const Json results = run(noisy);
    const auto file = [&](int row, const char* name) {
        return options.out / "points" / results["points"][row]["point"].get<std::string>() / name;
    };
    std::filesystem::resize_file(file(0, "point.json"), 100);
    std::filesystem::resize_file(file(1, "votes.npy"), 0);
    EXPECT_EQ(runs_in(noisy), 2);
    EXPECT_EQ(saved("results.csv"), clean_csv(noisy));
}

TEST_F(Stores, ACancelledRunKeepsItsFinishedPoints) {
    options.progress = [](const Progress& progress) {
        if (progress.stage == "Running" && progress.done > 3) {
            throw std::domain_error("cancelled");
        }
    };
    EXPECT_THROW(run(noisy), std::domain_error);
    EXPECT_EQ(report_folders({options.out})[0]["missing"], 7);
    EXPECT_EQ(runs_in(noisy), 7);
    EXPECT_EQ(saved("results.csv"), clean_csv(noisy));
}

TEST_F(Stores, ShardsInSeveralFoldersMergeIntoTheCleanResults) {
    std::size_t rows = 0;
    for (const std::size_t number : {1, 2, 3}) {
        const auto out = number < 3 ? options.out : folder.path() / "other";
        rows += run_study(study(noisy), {.out = out, .shard = Shard{number, 3}})["points"].size();
    }
    EXPECT_EQ(rows, 10);
    EXPECT_EQ(report_folders({options.out, folder.path() / "other"}).size(), 1);
    EXPECT_EQ(saved("results.csv"), clean_csv(noisy));
}

TEST_F(Stores, AReportKeepsResultsWhosePointsWereDeleted) {
    run(noisy);
    const std::string before = saved("results.csv");
    std::filesystem::remove_all(options.out / "points");
    EXPECT_EQ(report_folders({options.out})[0]["points"].size(), 10);
    EXPECT_EQ(saved("results.csv"), before);
}

TEST_F(Stores, AFolderOfANewerFormatIsRefused) {
    folder.write("out/plan.json", R"({"format": 2})");
    EXPECT_THAT(refused(""), HasSubstr("newer coinsim"));
    EXPECT_THAT(refusal([&] { report_folders({folder.path()}); }), HasSubstr("--out"));
}

TEST(StoredJson, ReadsWhatTheLibrarysParserReadsDownToTheLevelAskedFor) {
    const ScratchFolder folder;
    const std::string text =
        R"({"z":[1,-2,0.5,{"b":null,"a":[[],{}]}],"y":{"µ":"\n","x":{"w":true}},"v":7})";
    const auto read = [&](const std::string& contents, std::size_t levels) {
        return read_stored(folder.write("stored.json", contents), levels).value_or(Json()).dump();
    };
    EXPECT_EQ(read(text, SIZE_MAX), text);
    EXPECT_EQ(read(text, 2), R"({"z":[1,-2,0.5,{}],"y":{"µ":"\n","x":{}},"v":7})");
    for (std::size_t length = 0; length < text.size(); ++length) {
        EXPECT_EQ(read(text.substr(0, length), 2), "null") << length;
    }
    EXPECT_EQ(read(R"({"a": {"b": [1 2]}})", 1), "null");
    EXPECT_EQ(read("[1]", 1), "null");
}

TEST(Shards, CountFromOne) {
    EXPECT_EQ(Shard::parse("2/3").number, 2);
    for (const char* text : {"0/3", "4/3", "1", "1/", "/", "", "-1/2", "1/2x"}) {
        EXPECT_THAT(refusal([&] { Shard::parse(text); }), HasSubstr("K from 1")) << text;
    }
}

}  // namespace
}  // namespace coinsim::test
