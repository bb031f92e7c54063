#include <algorithm>
#include <cmath>
#include <optional>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/body.hpp>
#include <coinsim/core/table/heading.hpp>
#include <coinsim/core/table/layout.hpp>
#include <coinsim/core/table/number.hpp>

namespace coinsim::table {

namespace {

constexpr std::size_t max_title_lines = 1000;

/// A line near the top, which may be title, header or data.
struct TopLine {
    Record record;
    std::vector<std::string_view> cells;  ///< Up to the last that is filled.
    std::size_t numbers = 0;
    std::size_t words = 0;
    std::size_t misplaced_words = 0;  ///< In columns of numbers.
    bool whole_numbers = true;
    bool lacks_corner = false;  ///< Its first cell is empty, above a column that is not.
    bool counts_up = true;      ///< Its numbers are 0, 1, 2, ..., as pandas names columns.
};

/// With blanks as the separator, "Voltage (V)" is one heading.
void join_bracketed_units(std::vector<std::string_view>& cells) {
    std::vector<std::string_view> joined;
    for (const std::string_view cell : cells) {
        if (!joined.empty() && (cell.starts_with('(') || cell.starts_with('[')) &&
            !joined.back().ends_with(')') && !joined.back().ends_with(']')) {
            joined.back() = {joined.back().data(), cell.data() + cell.size()};
        } else {
            joined.push_back(cell);
        }
    }
    cells = joined;
}

TopLine examine_line(const Record& record, const Body& body) {
    TopLine line{record};
    CellCursor cursor(record.text.substr(is_comment(record) ? 1 : 0), body.separator);
    while (!cursor.done() && line.cells.size() < max_columns) {
        line.cells.push_back(cursor.next());
    }
    while (!line.cells.empty() && line.cells.back().empty()) {
        line.cells.pop_back();
    }
    if (body.separator == ' ') {
        join_bracketed_units(line.cells);
    }
    line.lacks_corner = body.empty_columns == 0 && !line.cells.empty() && line.cells[0].empty();
    for (std::size_t column = 0; column < line.cells.size(); ++column) {
        if (const double value = parse_number(line.cells[column]); !std::isnan(value)) {
            line.whole_numbers &= value == std::floor(value);
            line.counts_up &= value == static_cast<double>(line.numbers++);
        } else if (!is_missing(line.cells[column])) {
            ++line.words;
            line.misplaced_words += column < body.width() && body.numeric[column] ? 1 : 0;
        }
    }
    return line;
}

bool is_numbered_header(const TopLine& line) {
    return line.counts_up &&
           line.numbers >= (line.misplaced_words > 0 || line.lacks_corner ? 2 : 8);
}

bool is_data(const TopLine& line) {
    return !is_comment(line.record) && line.numbers > 0 && line.misplaced_words == 0 &&
           !is_numbered_header(line);
}

bool spans_table(const TopLine& line, const Body& body) {
    const bool loose = body.separator == ' ' || is_comment(line.record);
    const std::size_t filled = line.words + line.numbers;
    return (loose ? line.cells.size() == body.width() : line.cells.size() >= body.width()) &&
           2 * filled >= body.width() - body.empty_columns && filled > 0;
}

std::string_view without_brackets(std::string_view cell) {
    const bool bracketed = cell.size() >= 2 && (cell[0] == '(' || cell[0] == '[');
    return bracketed ? cell.substr(1, cell.size() - 2) : cell;
}

bool is_units(const TopLine& line) {
    return line.numbers == 0 && !line.cells.empty() && (line.words > 0 || line.cells[0] == "-") &&
           std::ranges::all_of(line.cells, [](std::string_view cell) {
               return is_missing(cell) || without_brackets(cell) != cell || parse_unit(cell);
           });
}

/// Such as "V,295,300".
bool is_corner_and_rising_numbers(const TopLine& line) {
    const auto out_of_order = [](std::string_view left, std::string_view right) {
        return !(parse_number(left) < parse_number(right));
    };
    return line.numbers >= 2 && line.whole_numbers && std::isnan(parse_number(line.cells[0])) &&
           std::adjacent_find(line.cells.begin() + 1, line.cells.end(), out_of_order) ==
               line.cells.end();
}

/// Whether a line has only errors where its numbers belong, such as #DIV/0!, (0.5) or one word over
/// and over. It is then a damaged row, and no header.
bool has_errors_for_numbers(const TopLine& line, const Body& body) {
    std::vector<std::string_view> cells;
    for (std::size_t column = 0; column < std::min(line.cells.size(), body.width()); ++column) {
        if (body.numeric[column]) {
            cells.push_back(line.cells[column]);
        }
    }
    const auto is_error = [&](std::string_view cell) {
        return (cell.starts_with('#') && cell.ends_with('!')) ||
               (cells.size() > 1 && cell == cells[0] && cell == cells.back() && !is_units(line)) ||
               !std::isnan(parse_number(without_brackets(cell)));
    };
    return line.numbers == 0 && !cells.empty() && std::ranges::all_of(cells, is_error);
}

/// The header is the last line of words across the table, or else a last line of rising numbers.
/// A comment, where NumPy writes the header, serves only if no other line does.
std::optional<std::size_t> find_header(std::span<const TopLine> top, const Body& body) {
    const auto is_names = [&](const TopLine& line) {
        return spans_table(line, body) && (line.numbers == 0 || is_numbered_header(line));
    };
    for (std::size_t index = top.size(); index-- > 0;) {
        const bool is_row =
            index > 0 && is_names(top[index - 1]) && has_errors_for_numbers(top[index], body);
        if (is_names(top[index]) && !is_comment(top[index].record) && !is_row) {
            const bool units = index > 0 && is_units(top[index]) && is_names(top[index - 1]) &&
                               !is_comment(top[index - 1].record);
            return index - (units ? 1 : 0);
        }
    }
    const bool last = !top.empty() && spans_table(top.back(), body) &&
                      (is_names(top.back()) || is_corner_and_rising_numbers(top.back()));
    return last ? std::optional(top.size() - 1) : std::nullopt;
}

/// Reads the names from the first of `lines`, and returns how many lines the header takes.
std::size_t read_names(std::span<const TopLine> lines, const std::string& source, Layout& layout) {
    const bool units = lines.size() > 1 && is_units(lines[1]) && !is_comment(lines[1].record);
    for (std::size_t column = 0; column < lines[0].cells.size(); ++column) {
        std::string name(lines[0].cells[column]);
        if (units && column < lines[1].cells.size() && !is_missing(lines[1].cells[column])) {
            name += fmt::format(" ({})", without_brackets(lines[1].cells[column]));
        }
        layout.names.push_back(cell_text(name, source, lines[0].record.line));
    }
    return units ? 2 : 1;
}

/// Without a header, the lines above the first clean row are title unless they look like data.
std::size_t count_title_lines(std::span<const TopLine> top, const Body& body,
                              const std::string& source) {
    const auto damaged = std::ranges::find_if(top, [&](const TopLine& line) {
        // Blanks also separate the words of a title such as "Run 7".
        const bool is_row = &line == &top.back() && spans_table(line, body) &&
                            (body.separator != ' ' || !line.whole_numbers);
        return !is_comment(line.record) && line.numbers > 0 &&
               (is_row || (!std::isnan(parse_number(line.cells[0])) && line.numbers >= line.words));
    });
    if (damaged != top.end() || top.empty() || is_comment(top.back().record)) {
        return damaged - top.begin();
    }
    const TopLine& last = top.back();
    if (body.could_be_one_column || (body.separator != ' ' && last.words > 1)) {
        throw InputError(
            "{}, line {}: \"{}\" names {} of the {} columns below it. Name each "
            "column, and write decimals with a point where commas separate cells.",
            source, last.record.line, excerpt(last.record.text), last.words, body.width());
    }
    return top.size();
}

std::vector<TopLine> lines_above_data(std::span<const Record> records, const Body& body) {
    const bool has_numbers = std::ranges::count(body.numeric, true) > 0;
    std::vector<TopLine> top;
    for (const Record& record : records.first(std::min(records.size(), max_title_lines))) {
        TopLine line = examine_line(record, body);
        if (has_numbers && is_data(line)) {
            return top;
        }
        top.push_back(std::move(line));
    }
    // No row is clean, as in a table of words alone: the first line across it is the header.
    const auto header = std::ranges::find_if(top, [&](const TopLine& line) {
        return !is_comment(line.record) && spans_table(line, body);
    });
    top.erase(header == top.end() ? top.begin() : header + 1, top.end());
    return top;
}

void set_columns(const Body& body, Layout& layout) {
    std::vector<std::string>& names = layout.names;
    const std::size_t unnamed =
        std::ranges::find_if_not(names, &std::string::empty) - names.begin();
    const std::size_t labels = body.first_column_has_fractions ? 0 : body.empty_columns + 1;
    layout.label_columns = names.empty() ? body.empty_columns : std::min(unnamed, labels);
    const std::size_t width = std::max(body.width(), names.size());
    layout.columns = width - std::min(width, layout.label_columns);
    names.erase(names.begin(), names.begin() + std::min(unnamed, layout.label_columns));
}

}  // namespace

Layout find_layout(std::string_view text, const std::string& source) {
    Layout layout{.rows = split_records(text, source)};
    const Body body = sample_body(layout.rows, source);
    layout.separator = body.separator;
    const std::vector<TopLine> top = lines_above_data(layout.rows, body);
    const std::optional<std::size_t> header = find_header(top, body);
    std::size_t above = header ? *header : count_title_lines(top, body, source);
    for (const TopLine& line : std::span(top).first(above)) {
        layout.title.emplace_back(line.record.text);
    }
    above += header ? read_names(std::span(top).subspan(above), source, layout) : 0;
    set_columns(body, layout);
    layout.rows.erase(layout.rows.begin(), layout.rows.begin() + above);
    std::erase_if(layout.rows, is_comment);
    if (layout.rows.empty() || layout.columns == 0) {
        throw InputError("{}: the file has no rows of data", source);
    }
    return layout;
}

}  // namespace coinsim::table
