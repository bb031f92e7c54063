#include <algorithm>
#include <cmath>

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>

#include <coinsim/core/byte_reader.hpp>
#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/spelling.hpp>
#include <coinsim/core/table/number.hpp>
#include <coinsim/core/table/table_text.hpp>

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

TableText::TableText(std::string text, std::string source) : source_(std::move(source)) {
    const auto held = std::make_shared<const std::string>(std::move(text));
    owner_ = held;
    text_ = *held;
    find_layout();
}

TableText::TableText(const std::filesystem::path& file) : source_(file.string()) {
    namespace ipc = boost::interprocess;
    if (size_of_file(file) > 0) {
        try {
            const auto region = std::make_shared<const ipc::mapped_region>(
                ipc::file_mapping(file.c_str(), ipc::read_only), ipc::read_only);
            owner_ = region;
            text_ = {static_cast<const char*>(region->get_address()), region->get_size()};
        } catch (const ipc::interprocess_exception& error) {
            throw InputError("{}: cannot read the file: {}", source_, error.what());
        }
    }
    find_layout();
}

/// A row has at least a byte for each cell, so short rows are found before memory is taken.
void TableText::find_layout() {
    layout_ = table::find_layout(text_, source_);
    for (const table::Record& row : layout_.rows) {
        if (row.text.size() < columns()) {
            refuse_ragged(row);
        }
    }
}

void TableText::refuse_ragged(const table::Record& row) const {
    throw InputError(
        "{}, line {}: expected {} cells but found {} in \"{}\". Complete the row, "
        "or start it with # if it is a remark.",
        source_, row.line, layout_.label_columns + columns(),
        table::split_cells(row.text, layout_.separator).size(), table::excerpt(row.text));
}

void TableText::scan(const std::function<void(std::size_t, std::span<const double>)>& visit) const {
    const std::size_t run = ceil_div(1 << 16, columns());
    std::vector<RowFindings> findings(ceil_div(rows(), run));
    parallel_runs(rows(), run, [&](std::size_t begin, std::size_t end) {
        RowFindings& found = findings[begin / run];
        std::vector<double> cells(columns());
        for (std::size_t row = begin; row < end && !found.ragged_row; ++row) {
            if (parse_row(layout_.rows[row], layout_, cells.data(), found.marks)) {
                visit(row, cells);
            } else {
                found.ragged_row = row;
            }
        }
    });
    table::DecimalMarks marks;
    for (const RowFindings& found : findings) {
        if (found.ragged_row) {
            refuse_ragged(layout_.rows[*found.ragged_row]);
        }
        marks.merge(found.marks);
    }
    marks.require_unambiguous(source_, layout_.separator);
}

std::function<void(std::size_t, std::span<double>)> TableText::row_reader() const {
    struct Place {
        std::size_t offset;
        std::size_t bytes;
    };
    const auto places = std::make_shared<std::vector<Place>>();
    for (const table::Record& row : layout_.rows) {
        places->push_back(
            {static_cast<std::size_t>(row.text.data() - text_.data()), row.text.size()});
    }
    const table::Layout form{layout_.separator, layout_.label_columns, layout_.columns};
    const auto written = std::filesystem::last_write_time(source_);
    return [places, form, written, file = source_](std::size_t row, std::span<double> cells) {
        const auto [offset, bytes] = (*places)[row];
        const std::vector<char> text = file_reader(file, offset).read<char>(bytes);
        table::DecimalMarks marks;
        if (std::filesystem::last_write_time(file) != written ||
            !parse_row({{text.data(), text.size()}}, form, cells.data(), marks)) {
            throw InputError("{}: the file changed while it was in use; run again", file);
        }
    };
}

std::string TableText::name(std::size_t column) const {
    return has_header() && !layout_.names[column].empty() ? layout_.names[column]
                                                          : fmt::format("column {}", column + 1);
}

std::optional<std::size_t> TableText::find_column(std::string_view wanted) const {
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

std::size_t TableText::column(std::string_view wanted) const {
    if (const auto found = find_column(wanted)) {
        return *found;
    }
    throw InputError(
        "{}: there is no column \"{}\". {}", source_, wanted,
        has_header() ? suggest(wanted, layout_.names) : "Add a header row that names each column.");
}

std::string TableText::text(std::size_t row, std::size_t column) const {
    table::CellCursor cursor(layout_.rows[row].text, layout_.separator);
    for (std::size_t skipped = 0; skipped < layout_.label_columns + column; ++skipped) {
        cursor.next();
    }
    return table::cell_text(cursor.next(), source_, layout_.rows[row].line);
}

bool TableText::is_missing(std::size_t row, std::size_t column) const {
    return table::is_missing(text(row, column));
}

std::string TableText::where(std::size_t row, std::size_t column) const {
    return fmt::format("{}, line {}, {}", source_, layout_.rows[row].line,
                       has_header() ? fmt::format("column \"{}\"", name(column)) : name(column));
}

void TableText::refuse_number(std::size_t row, std::size_t column) const {
    if (is_missing(row, column)) {
        throw InputError("{}: the value is missing (\"{}\"). Fill it in or remove the row.",
                         where(row, column), text(row, column));
    }
    throw InputError(
        "{}: \"{}\" is not a finite number. Write it like 1234.5, with no unit or "
        "thousands separator.",
        where(row, column), table::excerpt(text(row, column)));
}

}  // namespace coinsim
