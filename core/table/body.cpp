#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/core/table/body.hpp>
#include <coinsim/core/table/layout.hpp>
#include <coinsim/core/table/number.hpp>

namespace coinsim::table {

namespace {

std::vector<Record> sample_lower_half(std::span<const Record> records) {
    const std::size_t half =
        ceil_div(records.size() - std::ranges::count_if(records, is_comment), 2);
    std::vector<Record> sample;
    std::size_t seen = 0;
    for (std::size_t index = records.size(); seen < half;) {
        if (!is_comment(records[--index]) && seen++ % ceil_div(half, 32) == 0) {
            sample.push_back(records[index]);
        }
    }
    return sample;
}

/// Whether a row such as "0,47 0,5" is numbers with blanks between them.
bool is_blank_separated_numbers(const Record& record) {
    std::size_t count = 0;
    for (CellCursor cursor(record.text, ' '); !cursor.done(); ++count) {
        if (std::isnan(parse_number(cursor.next()))) {
            return false;
        }
    }
    return count > 1;
}

bool is_split_by(const Record& record, char separator) {
    // Quotes hide a separator whichever one is the true one.
    bool quoted = false;
    return std::ranges::any_of(trimmed(record.text), [&](char letter) {
        quoted = quoted != (letter == '"');
        return !quoted && letter == separator;
    });
}

char choose_separator(std::span<const Record> sample) {
    const auto most = [&](const auto& holds) {
        return 2 * std::ranges::count_if(sample, holds) >= std::ssize(sample);
    };
    // A tab after a comma or semicolon only pads the cell.
    const bool padded = most([](const Record& row) {
        return row.text.find(",\t") != std::string_view::npos ||
               row.text.find(";\t") != std::string_view::npos;
    });
    for (const char separator : std::string_view(padded ? ";," : "\t;|,")) {
        if (most([&](const Record& row) { return is_split_by(row, separator); })) {
            return separator == ',' && most(is_blank_separated_numbers) ? ' ' : separator;
        }
    }
    const bool blanks = most([](const Record& row) {
        return is_split_by(row, ' ') && std::isnan(parse_number(trimmed(row.text)));
    });
    return blanks ? ' ' : '\t';
}

}  // namespace

bool is_comment(const Record& record) {
    if (!record.text.starts_with('#')) {
        return false;
    }
    const std::string_view first = record.text.substr(0, record.text.find_first_of(",;|\t "));
    return first != "#N/A" && first != "#NAME?" && !first.ends_with('!');
}

Body sample_body(std::span<const Record> records, const std::string& source) {
    const std::vector<Record> sample = sample_lower_half(records);
    if (sample.empty()) {
        throw InputError("{}: the file has no rows of data", source);
    }
    Body body{.separator = choose_separator(sample), .empty_columns = max_columns};
    std::vector<int> votes;
    std::vector<std::size_t> widths;
    for (const Record& record : sample) {
        CellCursor cursor(record.text, body.separator);
        widths.push_back(0);
        for (std::size_t column = 0; !cursor.done(); ++column) {
            if (column == max_columns) {
                throw InputError("{}, line {}: more than the limit of {} columns", source,
                                 record.line, max_columns);
            }
            const std::string_view cell = cursor.next();
            const double value = parse_number(cell);
            votes.resize(std::max(votes.size(), column + 1));
            votes[column] += !std::isnan(value) ? 2 : is_missing(cell) ? 0 : -1;
            body.first_column_has_fractions |= column == 0 && value > std::floor(value);
            if (!cell.empty()) {
                widths.back() = column + 1;
                body.empty_columns = std::min(body.empty_columns, column);
            }
        }
    }
    // The upper quartile overlooks both a row that is too long and values missing at the end.
    std::ranges::sort(widths);
    for (std::size_t column = 0; column < widths[widths.size() * 3 / 4]; ++column) {
        body.numeric.push_back(votes[column] > 0);
    }
    body.could_be_one_column = body.separator == ',' && body.width() == 2 &&
                               std::ranges::none_of(sample, [](const Record& row) {
                                   return std::isnan(parse_number(row.text));
                               });
    return body;
}

}  // namespace coinsim::table
