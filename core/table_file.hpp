// The one reader of users' tables, as spreadsheets, instruments and scripts save them.
//
// Cells are separated by commas, semicolons, tabs, bars or blanks, and may be quoted. Decimal
// commas, a byte-order mark, any line ending, blank rows, # comments, lines of title, a row of
// units and an unnamed column of row labels are understood. The header is optional. A cell such
// as "45%" is the number 0.45.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <coinsim/core/table/table_text.hpp>

namespace coinsim {

/// A table with all its values in memory.
class TableFile : public TableText {
public:
    static constexpr std::size_t max_cells = std::size_t{1} << 28;

    /// `source` names the text in errors.
    TableFile(std::string text, std::string source);

    /// All cells, row after row, with NaN for those that are text or missing.
    std::span<const double> values() const { return {values_.get(), rows() * columns()}; }
    double value(std::size_t row, std::size_t column) const {
        return values_[row * columns() + column];
    }
    /// These three throw unless each cell asked for is a finite number.
    double number(std::size_t row, std::size_t column) const;
    std::vector<double> numbers(std::size_t column) const;
    std::span<const double> numbers() const;

private:
    std::unique_ptr<double[]> values_;
};

TableFile read_table(const std::filesystem::path& file);

}  // namespace coinsim
