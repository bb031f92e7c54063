#include <coinsim/core/table/heading.hpp>
#include <coinsim/core/table_file.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    const TableFile table(std::string(input), "table.csv");
    require(table.rows() > 0 && table.columns() > 0);
    for (std::size_t column = 0; column < std::min<std::size_t>(table.columns(), 8); ++column) {
        table::parse_unit(table::parse_heading(table.name(column)).unit);
        table.is_missing(table.rows() - 1, column);
    }
    table.numbers();
    table.column("x");
}
