// Reads a cell as a number, and decides whether a table's decimal marks leave any doubt.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <coinsim/core/table/cells.hpp>

namespace coinsim::table {

/// Takes a decimal point or comma, and a percent sign. NaN unless the cell is a finite number.
double parse_number(std::string_view cell);

/// Empty, or a mark such as NA.
bool is_missing(std::string_view cell);

/// Keeps the first number of each kind. In 1,234 and 1.234 the mark could separate thousands.
class DecimalMarks {
public:
    void note(std::string_view number, std::size_t line);
    void merge(const DecimalMarks& later);
    /// Throws InputError if some mark may be a thousands separator.
    void require_unambiguous(const std::string& source, char separator) const;

private:
    enum Kind { sure_point, doubtful_point, sure_comma, doubtful_comma };
    std::array<std::optional<Record>, 4> first_;
};

}  // namespace coinsim::table
