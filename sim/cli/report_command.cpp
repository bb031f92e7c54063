#include <fmt/core.h>

#include <coinsim/sim/cli/command.hpp>
#include <coinsim/sim/cli/result_table.hpp>
#include <coinsim/sim/report/report.hpp>
#include <coinsim/sim/run/run.hpp>
#include <coinsim/sim/store/collector.hpp>

namespace coinsim {
namespace {

class ReportCommand : public Command {
public:
    void declare(Parameters& parameters) override {
        parameters.add("DIR", folders_, "Result folders").required();
        parameters.add("--out", page_,
                       "The page that shows several studies [comparison.html in the first folder]");
    }

    int run() override {
        const std::vector<Json> results = report_folders(folders_, page_, max_detailed_rows);
        if (results.size() > 1 && !page_) {
            page_ = folders_.front() / "comparison.html";
            write_report(*page_, results);
        }
        int status = 0;
        for (const Json& study : results) {
            if (results.size() > 1) {
                fmt::print("{}\n", study.value("folder", ""));
            }
            const int own = print_results(study);
            status = status == 0 ? own : status;
        }
        fmt::print("Report: {}\n", page_.value_or(folders_.front() / "report.html").string());
        return status;
    }

private:
    std::vector<std::filesystem::path> folders_;
    std::optional<std::filesystem::path> page_;
};

const Registration<ReportCommand> report_command(
    "report", "Merge a study's shards, or show several studies side by side");

}  // namespace
}  // namespace coinsim
