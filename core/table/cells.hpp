// Cuts the text of a table into records and cells.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace coinsim::table {

/// One row: a line, or several where a quoted cell holds a line break.
struct Record {
    std::string_view text;
    std::size_t line = 0;
};

/// Leaves out a byte-order mark and rows that hold only blanks and separators.
std::vector<Record> split_records(std::string_view text, const std::string& source);

/// Steps through the cells of a record. The separator ' ' stands for any run of blanks.
class CellCursor {
public:
    CellCursor(std::string_view record, char separator);

    bool done() const { return done_; }
    /// Without quotes and outer blanks. Empty when done.
    std::string_view next();

    /// The quick way through a cell of up to 15 digits, as tables of pixels have.
    bool next_if_digits(double& value) {
        std::uint64_t whole = 0;
        std::size_t length = 0;
        for (; length < rest_.size() && rest_[length] >= '0' && rest_[length] <= '9'; ++length) {
            whole = whole * 10 + (rest_[length] - '0');
        }
        if (length == 0 || length > 15 || length == rest_.size() || rest_[length] != separator_) {
            return false;
        }
        value = static_cast<double>(static_cast<std::int64_t>(whole));
        rest_.remove_prefix(length + 1);
        return true;
    }

private:
    std::string_view rest_;
    char separator_;
    bool done_ = false;
};

std::vector<std::string_view> split_cells(std::string_view record, char separator);

/// Without outer spaces, tabs and no-break spaces.
std::string_view trimmed(std::string_view text);
/// In lower case and without blanks and underscores, for comparing names.
std::string folded(std::string_view text);
/// Short and printable, for an error message.
std::string excerpt(std::string_view text);
/// Undoes doubled quotes. Throws InputError unless the cell is UTF-8.
std::string cell_text(std::string_view cell, const std::string& source, std::size_t line);

}  // namespace coinsim::table
