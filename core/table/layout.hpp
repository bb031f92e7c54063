// Works out how a table is laid out: its separator, title, header and rows of data.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <coinsim/core/table/cells.hpp>

namespace coinsim::table {

constexpr std::size_t max_columns = std::size_t{1} << 20;

struct Layout {
    char separator = ',';
    std::size_t label_columns = 0;  ///< Unnamed leading columns, which are not part of the data.
    std::size_t columns = 0;
    std::vector<std::string> title;
    std::vector<std::string> names;  ///< Empty without a header.
    std::vector<Record> rows;
};

/// The rows point into `text`. Throws InputError if there are none, or the layout is ambiguous.
Layout find_layout(std::string_view text, const std::string& source);

}  // namespace coinsim::table
