// A table's text and layout, from which rows are parsed as they are wanted.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <coinsim/core/table/layout.hpp>

namespace coinsim {

/// Has at least one row and one column. Every fault is an InputError that names file and line.
/// Cells that are text or missing are parsed as NaN.
class TableText {
public:
    /// `source` names the text in errors.
    TableText(std::string text, std::string source);
    /// Maps the file, so that it takes no memory of its own.
    explicit TableText(const std::filesystem::path& file);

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

    /// Checks the whole table, and shows each row's cells to `visit`, on several threads.
    void scan(const std::function<void(std::size_t row, std::span<const double>)>& visit) const;
    /// For a mapped table: parses a row from the file again, also after this object is gone.
    std::function<void(std::size_t row, std::span<double>)> row_reader() const;

    /// The cell as written, without quotes and outer blanks.
    std::string text(std::size_t row, std::size_t column) const;
    /// Empty, or a mark such as NA, NaN or #N/A.
    bool is_missing(std::size_t row, std::size_t column) const;
    /// Opens an error message: `data.csv, line 7, column "dose"`.
    std::string where(std::size_t row, std::size_t column) const;
    /// Says why the cell is not a number.
    [[noreturn]] void refuse_number(std::size_t row, std::size_t column) const;

private:
    void find_layout();
    [[noreturn]] void refuse_ragged(const table::Record& row) const;

    std::string source_;
    std::shared_ptr<const void> owner_;  ///< Of the text, into which the layout points.
    std::string_view text_;
    table::Layout layout_;
};

}  // namespace coinsim
