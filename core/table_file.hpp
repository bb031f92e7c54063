// The one reader of users' tables, as spreadsheets, instruments and scripts save them.
//
// Cells are separated by commas, semicolons, tabs, bars or blanks, and may be quoted. Decimal
// commas, a byte-order mark, any line ending, blank rows, # comments, lines of title, a row of
// units and an unnamed column of row labels are understood. The header is optional. A cell such
// as "45%" is the number 0.45.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <coinsim/core/table/layout.hpp>

namespace coinsim {

/// Has at least one row and one column. Every fault is an InputError that names file and line.
class TableFile {
public:
    static constexpr std::size_t max_cells = std::size_t{1} << 28;

    /// `source` names the text in errors.
    TableFile(std::string text, std::string source);

    const std::string& source() const { return source_; }
    std::size_t rows() const { return layout_.rows.size(); }
    std::size_t columns() const { return layout_.columns; }

    bool has_header() const { return !layout_.names.empty(); }
    /// As written in the header, or "column 3" without one.
    std::string name(std::size_t column) const;
    /// Ignores letter case, blanks and underscores where no name matches exactly.
    std::optional<std::size_t> find_column(std::string_view wanted) const;
    /// As find_column, but throws, suggesting the nearest name.
    std::size_t column(std::string_view wanted) const;
    /// The lines above the header.
    const std::vector<std::string>& title() const { return layout_.title; }

    /// All cells, row after row, with NaN for those that are text or missing.
    std::span<const double> values() const { return {values_.get(), rows() * columns()}; }
    double value(std::size_t row, std::size_t column) const {
        return values_[row * columns() + column];
    }
    /// These three throw unless each cell asked for is a finite number.
    double number(std::size_t row, std::size_t column) const;
    std::vector<double> numbers(std::size_t column) const;
    std::span<const double> numbers() const;

    /// The cell as written, without quotes and outer blanks.
    std::string text(std::size_t row, std::size_t column) const;
    /// Empty, or a mark such as NA, NaN or #N/A.
    bool is_missing(std::size_t row, std::size_t column) const;
    /// Opens an error message: `data.csv, line 7, column "dose"`.
    std::string where(std::size_t row, std::size_t column) const;

private:
    void parse_rows();

    std::string source_;
    std::unique_ptr<const std::string> text_;  ///< The layout points into it.
    table::Layout layout_;
    std::unique_ptr<double[]> values_;
};

TableFile read_table(const std::filesystem::path& file);

}  // namespace coinsim
