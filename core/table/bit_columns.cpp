#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/bit_columns.hpp>
#include <coinsim/core/table/heading.hpp>

namespace coinsim::table {

namespace {

/// Whether the column counts time or rows. Bits cannot rise twice running.
bool rises_throughout(const TableFile& table, std::size_t column) {
    for (std::size_t row = 1; row < table.rows(); ++row) {
        if (!(table.value(row, column) > table.value(row - 1, column))) {
            return false;
        }
    }
    return table.rows() > 3;
}

/// The step of a column whose heading has a unit of time.
std::optional<double> sample_period_s(const TableFile& table, std::size_t column) {
    const auto unit = parse_unit(parse_heading(table.name(column)).unit);
    if (!unit || unit->base != "s") {
        return std::nullopt;
    }
    const double step =
        (table.value(table.rows() - 1, column) - table.value(0, column)) / (table.rows() - 1.0);
    for (std::size_t row = 1; row < table.rows(); ++row) {
        if (!(std::abs(table.value(row, column) - table.value(row - 1, column) - step) <
              step / 2)) {
            throw InputError(
                "{}: the time {} breaks the steady step of {:g}. Split the record at "
                "its gaps.",
                table.where(row, column), table.text(row, column), step);
        }
    }
    return step * unit->scale;
}

double level_at(const TableFile& table, std::size_t row, std::size_t column) {
    if (std::isnan(table.value(row, column))) {
        const std::string word = folded(table.text(row, column));
        if (word == "true" || word == "false") {
            return word == "true" ? 1 : 0;
        }
    }
    return table.number(row, column);
}

bool holds_remarks(const TableFile& table, std::size_t column) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (!std::isnan(table.value(row, column))) {
            return false;
        }
    }
    const std::string first = folded(table.text(0, column));
    return first != "true" && first != "false";
}

void append_bits(const TableFile& table, std::size_t column, std::vector<std::uint8_t>& bits) {
    std::optional<double> low;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double level = level_at(table, row, column);
        if (!low && (level == 0 || level == -1)) {
            low = level;
        }
        if (level != 1 && level != low) {
            throw InputError(
                "{}: {} is not a bit. Write 0 and 1, or -1 and 1, or name the column "
                "that holds the bits.",
                table.where(row, column), table.text(row, column));
        }
        bits.push_back(level == 1 ? 1 : 0);
    }
}

}  // namespace

BitRecord bit_columns(const TableFile& table, const std::optional<std::string>& column) {
    const std::size_t wanted = column ? table.column(*column) : table.columns();
    BitRecord record{.devices = 0};
    for (std::size_t index = 0; index < table.columns(); ++index) {
        if (index != wanted && rises_throughout(table, index)) {
            record.period_s = record.period_s ? record.period_s : sample_period_s(table, index);
        } else if (index == wanted || (!column && !holds_remarks(table, index))) {
            append_bits(table, index, record.bits);
            ++record.devices;
        }
    }
    if (record.devices == 0) {
        throw InputError("{}: no column holds bits. Write them as 0 and 1.", table.source());
    }
    return record;
}

}  // namespace coinsim::table
