#include <fmt/core.h>

#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/cli/command.hpp>
#include <coinsim/sim/cli/result_table.hpp>
#include <coinsim/sim/cli/study_arguments.hpp>
#include <coinsim/sim/run/run.hpp>
#include <coinsim/sim/spec/spec.hpp>

namespace coinsim {
namespace {

void print_requirements(const Json& require) {
    for (const auto& [figure, bounds] : require.items()) {
        for (const auto& [kind, bound] : bounds.items()) {
            if (!bound.is_null()) {
                fmt::print("Required: {} {} {}\n", figure,
                           kind == "at_least" ? "at least" : "at most", plain_text(bound));
            }
        }
    }
}

class SpecCommand : public Command {
public:
    void declare(Parameters& parameters) override { arguments_.declare(parameters); }

    int run() override {
        const Study study = arguments_.study();
        const Json found = find_specification(study, arguments_.options);
        arguments_.progress.clear();
        print_requirements(study.section("require"));
        for (const Json& answer : found["answers"]) {
            const std::string point = values_in_line(answer["swept"]);
            fmt::print("\n{}{}", point, point.empty() ? "" : "\n");
            for (const Json& line : answer["data_sheet"]) {
                fmt::print("{}{}\n", point.empty() ? "" : "  ", plain_text(line));
            }
            for (const Json& warning : answer["warnings"]) {
                fmt::print("  warning: {}\n", plain_text(warning));
            }
        }
        fmt::print("\n{} evaluations, in a grid of {} designs. Details: {}\n",
                   plain_text(found["evaluations"]), found["grid_points"].get<double>(),
                   (result_folder(study, arguments_.options) / "spec.json").string());
        return print_problems(found);
    }

private:
    StudyArguments arguments_;
};

const Registration<SpecCommand> spec_command(
    "spec", "Find the loosest device that meets a study's requirements");

}  // namespace
}  // namespace coinsim
