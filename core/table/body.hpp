// What a table's rows of data look like, judged from a sample of its lower half, which titles and
// headers do not reach.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <coinsim/core/table/cells.hpp>

namespace coinsim::table {

struct Body {
    char separator = ',';
    /// For each column up to the last that is filled: whether most of its values are numbers.
    std::vector<bool> numeric;
    std::size_t empty_columns = 0;  ///< At the left.
    bool first_column_has_fractions = false;
    /// Whether each row, such as 0,47, could also be one number with a decimal comma.
    bool could_be_one_column = false;

    std::size_t width() const { return numeric.size(); }
};

/// A line that starts with #, other than a spreadsheet's error value.
bool is_comment(const Record& record);

/// Throws InputError if there is no row of data.
Body sample_body(std::span<const Record> records, const std::string& source);

}  // namespace coinsim::table
