// Runs the test bench on a device, and reads its results.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "support/experiment.hpp"

namespace coinsim::test {

/// `workload` and `rest` are the keys of those objects, without braces.
inline Outcome bench(std::string_view workload, std::string_view device = "{}",
                     std::string_view rest = R"("seed": 1)") {
    return run_experiment(
        fmt::format(R"({{"workload": {{"type": "bitstream", {}}}, "device": {}, {}}})", workload,
                    device, rest));
}

inline double figure(const Outcome& outcome, std::string_view name) {
    return outcome.figure(name).value.value();
}

inline std::vector<double> column(const Outcome& outcome, const std::string& table,
                                  const std::string& name) {
    const auto& columns = outcome.tables.at(table).columns;
    const std::size_t index =
        std::ranges::find(columns, name, &Table::Column::name) - columns.begin();
    return std::get<std::vector<double>>(columns.at(index).values);
}

}  // namespace coinsim::test
