// Runs MCMC studies on small tables, and checks their summaries.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "support/experiment.hpp"
#include "support/files.hpp"

namespace coinsim::mcmc {

/// `keys` go into the workload section, and `sections` beside it.
inline Outcome run_on_file(const std::filesystem::path& data, std::string_view keys,
                           std::string_view sections = R"("seed": 1)") {
    return test::run_experiment(
        fmt::format(R"({{"workload": {{"type": "mcmc", "data": "{}", {}}}, {}}})", data.string(),
                    keys, sections));
}

/// The target is the column "y".
inline Outcome run_on_table(std::string_view table, std::string_view keys = R"("draws": 2500)",
                            std::string_view sections = R"("seed": 1)") {
    const test::ScratchFolder folder;
    return run_on_file(folder.write("data.csv", table), fmt::format(R"("target": "y", {})", keys),
                       sections);
}

inline std::string repeated(std::string_view rows, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) {
        text += rows;
    }
    return text;
}

inline double value_of(const Outcome& outcome, std::string_view figure) {
    return outcome.figure(figure).value.value();
}

inline double summary_of(const Outcome& outcome, std::string_view column, std::size_t parameter) {
    const auto& columns = outcome.tables.at("summary").columns;
    return std::get<std::vector<double>>(
               std::ranges::find(columns, column, &Table::Column::name)->values)
        .at(parameter);
}

/// Within four standard errors, of a run with at least 400 effective samples.
inline void expect_moments(const Outcome& outcome, std::size_t parameter, double mean, double sd) {
    SCOPED_TRACE(fmt::format("parameter {}", parameter));
    const double ess = summary_of(outcome, "ess", parameter);
    EXPECT_GT(ess, 400);
    EXPECT_NEAR(summary_of(outcome, "mean", parameter), mean,
                4 * summary_of(outcome, "mcse", parameter));
    EXPECT_NEAR(summary_of(outcome, "sd", parameter) / sd, 1, 4 / std::sqrt(ess));
}

}  // namespace coinsim::mcmc
