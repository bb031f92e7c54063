// The arguments that `run` and `spec` share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <coinsim/sim/cli/progress_line.hpp>
#include <coinsim/sim/study/study.hpp>

namespace coinsim {

struct StudyArguments {
    std::filesystem::path file;
    std::vector<std::string> assignments;
    RunOptions options;
    ProgressLine progress;

    void declare(Parameters& parameters) {
        parameters.add("STUDY", file, "The study file").required();
        parameters.add("--set", assignments, "KEY=VALUE: replaces one key of the study");
        parameters.add("--out", options.out, "The result folder [results/STUDY]");
        parameters.add("--threads", options.threads, "The most cores to use; 0 is all");
        options.worker_program = "/proc/self/exe";
        options.progress = [this](const Progress& state) { progress.show(state); };
    }

    Study study() const {
        std::vector<Override> overrides;
        overrides.reserve(assignments.size());
        for (const std::string& assignment : assignments) {
            overrides.push_back(Override::parse(assignment));
        }
        return Study::from_file(file, std::move(overrides));
    }
};

}  // namespace coinsim
