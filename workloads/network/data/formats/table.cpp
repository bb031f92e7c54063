// A table with one input in each row, and perhaps a column of labels.

#include <algorithm>
#include <cmath>
#include <set>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table_file.hpp>
#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {
namespace {

Files find_table(const std::filesystem::path& file, Split split) {
    const std::string extension = lower_case(file.extension());
    const bool is_table = extension == ".csv" || extension == ".tsv" || extension == ".txt";
    return is_table && split == Split::test ? Files{file} : Files{};
}

/// Whether the column holds a few small whole numbers, and not one alone.
bool looks_like_labels(const TableFile& table, std::size_t column) {
    std::set<double> seen;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double value = table.value(row, column);
        if (value < 0 || value != std::floor(value)) {
            return false;
        }
        seen.insert(value);
    }
    return seen.size() > 1 || table.rows() == 1;
}

std::optional<std::size_t> find_labels(const TableFile& table, const Request& request) {
    if (request.options.label_column) {
        return table.column(*request.options.label_column);
    }
    for (const std::string_view name : {"label", "labels", "class", "target", "y"}) {
        // A table that is as wide as the network's input may have a feature called y.
        if (name == "y" && table.columns() == request.input_size) {
            return {};
        }
        if (const auto column = table.find_column(name)) {
            return column;
        }
    }
    const std::size_t last = table.columns() - 1;
    if (std::isnan(table.value(0, 0)) != std::isnan(table.value(0, last))) {
        return std::isnan(table.value(0, 0)) ? 0 : last;
    }
    if (looks_like_labels(table, 0) == looks_like_labels(table, last)) {
        throw InputError(
            "{}: cannot tell which column holds the labels; set \"label_column\", for "
            "example to \"{}\" or \"{}\"",
            table.source(), table.name(0), table.name(last));
    }
    return looks_like_labels(table, 0) ? 0 : last;
}

/// A table has no types. Whole numbers from 0 that reach 255 and no further are taken as pixels.
bool holds_pixels(const TableFile& table, std::optional<std::size_t> labels) {
    double largest = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (std::size_t column = 0; column < table.columns(); ++column) {
            const double value = column == labels ? 0 : table.value(row, column);
            if (!(value >= 0 && value <= 255) || value != static_cast<int>(value)) {
                return false;
            }
            largest = std::max(largest, value);
        }
    }
    return largest == 255;
}

template <class T>
Array table_inputs(const TableFile& table, std::size_t rows, std::optional<std::size_t> labels) {
    std::vector<T> values;
    values.reserve(rows * table.columns());
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < table.columns(); ++column) {
            if (column != labels) {
                values.push_back(static_cast<T>(table.number(row, column)));
            }
        }
    }
    return {{rows, values.size() / rows}, std::move(values)};
}

void read_class_names(const TableFile& table, std::size_t column, Source& source) {
    std::vector<std::string> texts;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (table.is_missing(row, column)) {
            throw InputError("{}: the label is missing", table.where(row, column));
        }
        const double number = table.value(row, column);
        texts.push_back(std::isnan(number) ? table.text(row, column) : fmt::format("{}", number));
    }
    const std::set<std::string> names(texts.begin(), texts.end());
    std::vector<std::string>& sorted = source.class_names;
    sorted.assign(names.begin(), names.end());
    for (std::size_t row = 0; row < source.size; ++row) {
        source.labels.push_back(std::lower_bound(sorted.begin(), sorted.end(), texts[row]) -
                                sorted.begin());
    }
}

Source open_table(const Request& request) {
    const TableFile table = read_table(request.files[0]);
    const std::optional<std::size_t> labels = find_labels(table, request);
    const std::size_t rows = std::min(table.rows(), request.limit);
    Source source =
        array_source(holds_pixels(table, labels) ? table_inputs<std::uint8_t>(table, rows, labels)
                                                 : table_inputs<float>(table, rows, labels),
                     {}, table.source());
    if (labels) {
        read_class_names(table, *labels, source);
    }
    return source;
}

}  // namespace

const Format table_format{find_table, open_table};

}  // namespace coinsim::data
