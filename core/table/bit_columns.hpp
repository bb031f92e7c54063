// Takes the bitstreams out of a table with a row for each flip.
#pragma once

#include <optional>
#include <string>

#include <coinsim/core/bit_file.hpp>
#include <coinsim/core/table_file.hpp>

namespace coinsim::table {

/// `column` is as for read_bit_file.
BitRecord bit_columns(const TableFile& table, const std::optional<std::string>& column);

}  // namespace coinsim::table
