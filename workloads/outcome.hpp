// What one run of a workload hands back. Formats and charts are someone else's job.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <coinsim/core/array.hpp>
#include <coinsim/models/ledger.hpp>

namespace coinsim {

/// A column of results.csv. Figures named X_low and X_high are the 95% interval of X.
struct Figure {
    std::string name;
    std::optional<double> value;  ///< Empty if undefined.
    std::string unit;
    std::string meaning;
    bool headline = false;  ///< Whether the table on the terminal shows it.
};

/// A few hundred rows at most, for the report. NaN marks an undefined value.
struct Table {
    struct Column {
        std::string name;
        std::string unit;
        std::variant<std::vector<double>, std::vector<std::string>> values;
    };

    std::vector<Column> columns;
    bool saved_as_csv = false;  ///< Whether it is also written as NAME.csv in the point's folder.
};

struct Outcome {
    std::vector<Figure> figures;
    std::vector<LedgerLine> energy;
    std::vector<LedgerLine> area;
    /// The energy of other designs for the same job, by name.
    std::map<std::string, std::vector<LedgerLine>> baselines;
    std::map<std::string, Table> tables;
    std::map<std::string, Array> arrays;       ///< Each is written as NAME.npy.
    std::map<std::string, std::string> files;  ///< Other files for the point's folder, by name.
    std::vector<std::string> preamble;         ///< Lines that lead the table on the terminal.
    std::vector<std::string> warnings;

    /// Throws std::out_of_range if there is no such figure.
    const Figure& figure(std::string_view name) const;
};

struct RunTotals {
    std::uint64_t cycles = 0;
    double clock_hz = 0;
    double flips = 0;
    double devices = 0;
    std::optional<double> flip_interval_s;
};

/// Adds the ledger, and the figures that every workload reports.
void add_totals(Outcome& outcome, const RunTotals& totals, const Ledger& ledger);

}  // namespace coinsim
