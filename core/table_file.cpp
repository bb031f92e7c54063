#include <algorithm>
#include <cmath>
#include <limits>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/spelling.hpp>
#include <coinsim/core/table/number.hpp>
#include <coinsim/core/table_file.hpp>

namespace coinsim {

namespace {

/// What a run of rows showed: the first row of the wrong length, and the decimal marks in use.
struct RowFindings {
    std::optional<std::size_t> ragged_row;
    table::DecimalMarks marks;
};

/// Returns whether the row has the table's number of cells.
bool parse_row(const table::Record& record, const table::Layout& layout, double* values,
               table::DecimalMarks& marks) {
    table::CellCursor cursor(record.text, layout.separator);
    for (std::size_t skipped = 0; skipped < layout.label_columns; ++skipped) {
        cursor.next();
    }
    for (std::size_t column = 0; column < layout.columns; ++column) {
        if (cursor.done()) {
            return false;
        }
        if (!cursor.next_if_digits(values[column])) {
            const std::string_view cell = cursor.next();
            values[column] = table::parse_number(cell);
            if (!std::isnan(values[column])) {
                marks.note(cell, record.line);
            }
        }
    }
    while (!cursor.done()) {
        if (!cursor.next().empty()) {
            return false;
        }
    }
    return true;
}

}  // namespace

TableFile::TableFile(std::string text, std::string source)
    : source_(std::move(source)),
      text_(std::make_unique<const std::string>(std::move(text))),
      layout_(table::find_layout(*text_, source_)) {
    if (rows() * columns() > max_cells) {
        throw InputError("{}: {} rows of {} columns are more than the limit of {} cells", source_,
                         rows(), columns(), max_cells);
    }
    parse_rows();
}

void TableFile::parse_rows() {
    // A row has at least a byte for each cell, so short rows are found before memory is taken.
    const auto refuse = [&](const table::Record& row) {
        throw InputError(
            "{}, line {}: expected {} cells but found {} in \"{}\". Complete the row, "
            "or start it with # if it is a remark.",
            source_, row.line, layout_.label_columns + columns(),
            table::split_cells(row.text, layout_.separator).size(), table::excerpt(row.text));
    };
    for (const table::Record& row : layout_.rows) {
        if (row.text.size() < columns()) {
            refuse(row);
        }
    }
    values_ = std::make_unique_for_overwrite<double[]>(rows() * columns());
    const std::size_t run = ceil_div(1 << 16, columns());
    std::vector<RowFindings> findings(ceil_div(rows(), run));
    parallel_runs(rows(), run, [&](std::size_t begin, std::size_t end) {
        RowFindings& found = findings[begin / run];
        for (std::size_t row = begin; row < end && !found.ragged_row; ++row) {
            if (!parse_row(layout_.rows[row], layout_, &values_[row * columns()], found.marks)) {
                found.ragged_row = row;
            }
        }
    });
    table::DecimalMarks marks;
    for (const RowFindings& found : findings) {
        if (found.ragged_row) {
            refuse(layout_.rows[*found.ragged_row]);
        }
        marks.merge(found.marks);
    }
    marks.require_unambiguous(source_, layout_.separator);
}

std::string TableFile::name(std::size_t column) const {
    return has_header() && !layout_.names[column].empty() ? layout_.names[column]
                                                          : fmt::format("column {}", column + 1);
}

std::optional<std::size_t> TableFile::find_column(std::string_view wanted) const {
    for (const bool exactly : {true, false}) {
        std::optional<std::size_t> found;
        for (std::size_t index = 0; index < columns(); ++index) {
            if (exactly ? name(index) != wanted
                        : table::folded(name(index)) != table::folded(wanted)) {
                continue;
            }
            if (found) {
                throw InputError("{}: columns {} and {} are both called \"{}\". Rename one.",
                                 source_, *found + 1, index + 1, wanted);
            }
            found = index;
        }
        if (found) {
            return found;
        }
    }
    return std::nullopt;
}

std::size_t TableFile::column(std::string_view wanted) const {
    if (const auto found = find_column(wanted)) {
        return *found;
    }
    throw InputError(
        "{}: there is no column \"{}\". {}", source_, wanted,
        has_header() ? suggest(wanted, layout_.names) : "Add a header row that names each column.");
}

double TableFile::number(std::size_t row, std::size_t column) const {
    if (!std::isnan(value(row, column))) {
        return value(row, column);
    }
    if (is_missing(row, column)) {
        throw InputError("{}: the value is missing (\"{}\"). Fill it in or remove the row.",
                         where(row, column), text(row, column));
    }
    throw InputError(
        "{}: \"{}\" is not a finite number. Write it like 1234.5, with no unit or "
        "thousands separator.",
        where(row, column), table::excerpt(text(row, column)));
}

std::vector<double> TableFile::numbers(std::size_t column) const {
    std::vector<double> result(rows());
    for (std::size_t row = 0; row < rows(); ++row) {
        result[row] = number(row, column);
    }
    return result;
}

std::span<const double> TableFile::numbers() const {
    const std::span<const double> all = values();
    const std::size_t bad =
        std::ranges::find_if(all, [](double cell) { return std::isnan(cell); }) - all.begin();
    if (bad < all.size()) {
        number(bad / columns(), bad % columns());
    }
    return all;
}

std::string TableFile::text(std::size_t row, std::size_t column) const {
    table::CellCursor cursor(layout_.rows[row].text, layout_.separator);
    for (std::size_t skipped = 0; skipped < layout_.label_columns + column; ++skipped) {
        cursor.next();
    }
    return table::cell_text(cursor.next(), source_, layout_.rows[row].line);
}

bool TableFile::is_missing(std::size_t row, std::size_t column) const {
    return std::isnan(value(row, column)) && table::is_missing(text(row, column));
}

std::string TableFile::where(std::size_t row, std::size_t column) const {
    return fmt::format("{}, line {}, {}", source_, layout_.rows[row].line,
                       has_header() ? fmt::format("column \"{}\"", name(column)) : name(column));
}

TableFile read_table(const std::filesystem::path& file) {
    return {read_file(file, 2ULL << 30), file.string()};
}

}  // namespace coinsim
