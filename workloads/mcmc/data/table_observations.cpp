#include <algorithm>
#include <cctype>
#include <cmath>
#include <compare>
#include <map>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table_file.hpp>
#include <coinsim/workloads/mcmc/data/observations.hpp>

namespace coinsim::mcmc {
namespace {

/// Sums of squares of larger values could overflow.
constexpr double largest_table_value = 1e100;

double checked_number(const TableFile& table, std::size_t row, std::size_t column) {
    const double value = table.number(row, column);
    if (std::abs(value) > largest_table_value) {
        throw InputError("{}: {} is beyond the limit of ±{}. Rescale the column.",
                         table.where(row, column), value, largest_table_value);
    }
    return value;
}

std::size_t target_column(const TableFile& table, const DataKeys& keys) {
    if (!keys.target) {
        throw InputError(
            "{}: workload.target is missing. Name the column to explain, such as \"{}\".",
            table.source(), table.name(0));
    }
    return table.column(*keys.target);
}

std::vector<std::size_t> predictor_columns(const TableFile& table, const DataKeys& keys,
                                           std::size_t target) {
    std::vector<std::size_t> columns;
    for (const std::string& name : keys.predictors) {
        const std::size_t column = table.column(name);
        if (column == target || std::ranges::count(columns, column) > 0) {
            throw InputError(
                "{}: workload.predictors uses the column \"{}\" a second time. Remove it.",
                table.source(), name);
        }
        columns.push_back(column);
    }
    for (std::size_t column = 0; keys.predictors.empty() && column < table.columns(); ++column) {
        if (column != target) {
            columns.push_back(column);
        }
    }
    return columns;
}

void refuse_text_column(const TableFile& table, std::size_t column) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (!std::isnan(table.value(row, column))) {
            return;
        }
    }
    throw InputError(
        "{}: the column \"{}\" holds no numbers. Code it as numbers, or list the columns to use in "
        "workload.predictors.",
        table.source(), table.name(column));
}

void check_table_size(const TableFile& table, std::size_t rows, std::size_t predictors) {
    if (predictors > Observations::most_predictors || rows > Observations::most_points ||
        rows * predictors > Observations::most_values) {
        throw InputError(
            "{}: {} rows of {} predictors are past the limit of {} rows, {} predictors and {} "
            "values. Take fewer with workload.limit or workload.predictors.",
            table.source(), rows, predictors, Observations::most_points,
            Observations::most_predictors, Observations::most_values);
    }
}

/// Orders numbers by value, and words by the alphabet in any case: no before yes, false before
/// true.
using Label = std::pair<double, std::string>;

Label label_at(const TableFile& table, std::size_t row, std::size_t column) {
    if (!std::isnan(table.value(row, column)) || table.is_missing(row, column)) {
        return {table.number(row, column), ""};
    }
    std::string word = table.text(row, column);
    std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::tolower(c); });
    return {HUGE_VAL, word};
}

void read_labels(const TableFile& table, std::size_t rows, std::size_t column, Observations& into) {
    std::map<Label, std::size_t> first_rows;
    const auto text = [&](auto entry) { return table.text(entry->second, column); };
    for (std::size_t row = 0; row < rows; ++row) {
        Label label = label_at(table, row, column);
        if (first_rows.size() == 2 && !first_rows.contains(label)) {
            throw InputError(
                "{}: the target has a third value, \"{}\", beside \"{}\" and \"{}\". It must have "
                "two values; for a continuous target set workload.model to \"linear\".",
                table.where(row, column), table.text(row, column), text(first_rows.begin()),
                text(first_rows.rbegin()));
        }
        first_rows.try_emplace(std::move(label), row);
    }
    if (first_rows.size() < 2) {
        throw InputError("{}: the target \"{}\" is always \"{}\". It must have two values.{}",
                         table.source(), into.target_name, text(first_rows.begin()),
                         rows < table.rows() ? " Raise workload.limit." : "");
    }
    for (std::size_t row = 0; row < rows; ++row) {
        into.target.push_back(label_at(table, row, column) == first_rows.begin()->first ? 0 : 1);
    }
    into.description = fmt::format("{} being {} rather than {}", into.target_name,
                                   text(first_rows.rbegin()), text(first_rows.begin()));
}

}  // namespace

Observations observations_from_table(const DataKeys& keys, Response response) {
    const TableFile table = read_table(keys.data);
    const std::size_t target = target_column(table, keys);
    const std::vector<std::size_t> columns = predictor_columns(table, keys, target);
    const std::size_t rows = std::min(table.rows(), keys.limit.value_or(table.rows()));
    check_table_size(table, rows, columns.size());
    Observations observations{.source = table.source(),
                              .target_name = table.name(target),
                              .description = table.name(target)};
    for (const std::size_t column : columns) {
        refuse_text_column(table, column);
        observations.predictor_names.push_back(table.name(column));
    }
    for (std::size_t row = 0; row < rows; ++row) {
        for (const std::size_t column : columns) {
            observations.predictors.push_back(checked_number(table, row, column));
        }
        if (response == Response::continuous) {
            observations.target.push_back(checked_number(table, row, target));
        }
    }
    if (response == Response::binary) {
        read_labels(table, rows, target, observations);
    }
    return observations;
}

}  // namespace coinsim::mcmc
