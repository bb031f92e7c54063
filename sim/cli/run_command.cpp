#include <fmt/core.h>

#include <coinsim/sim/cli/command.hpp>
#include <coinsim/sim/cli/result_table.hpp>
#include <coinsim/sim/cli/study_arguments.hpp>
#include <coinsim/sim/run/run.hpp>

namespace coinsim {
namespace {

class RunCommand : public Command {
public:
    void declare(Parameters& parameters) override {
        arguments_.declare(parameters);
        parameters.add("--shard", shard_, "K/N: runs the Kth of N parts, for a cluster");
        parameters.add("--trace", arguments_.options.trace, "Writes a VCD waveform of a small run");
    }

    int run() override {
        RunOptions& options = arguments_.options;
        if (shard_) {
            options.shard = Shard::parse(*shard_);
        }
        const Study study = arguments_.study();
        options.kept_rows = max_table_rows * study.keys().repeats;
        const Json results = run_study(study, options);
        arguments_.progress.clear();
        const int status = print_results(results);
        const std::filesystem::path folder = result_folder(study, options);
        if (shard_) {
            fmt::print("When all shards are done, merge them: coinsim report {}\n",
                       folder.string());
        } else {
            fmt::print("Report: {}\n", (folder / "report.html").string());
        }
        return status;
    }

private:
    StudyArguments arguments_;
    std::optional<std::string> shard_;
};

const Registration<RunCommand> run_command("run", "Run a study, and write its results and report");

}  // namespace
}  // namespace coinsim
