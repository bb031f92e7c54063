// A table with one input in each row, and perhaps a column of labels. Rows stay on disk.

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/number.hpp>
#include <coinsim/core/table/table_text.hpp>
#include <coinsim/workloads/network/data/source.hpp>
#include <coinsim/workloads/network/data/value_survey.hpp>

namespace coinsim::data {
namespace {

Files find_table(const std::filesystem::path& file, Split split) {
    const std::string extension = lower_case(file.extension());
    const bool is_table = extension == ".csv" || extension == ".tsv" || extension == ".txt";
    return is_table && split == Split::test ? Files{file} : Files{};
}

double value_at(const TableText& table, std::size_t row, std::size_t column) {
    return table::parse_number(table.text(row, column));
}

void copy_inputs(std::span<const double> cells, std::optional<std::size_t> labels, float* inputs) {
    const std::size_t before = labels.value_or(cells.size());
    std::ranges::copy(cells.first(before), inputs);
    std::ranges::copy(cells.subspan(std::min(before + 1, cells.size())), inputs + before);
}

/// Whether the column holds a few small whole numbers, and not one alone.
bool looks_like_labels(const TableText& table, std::size_t column) {
    if (const std::string name = table::folded(table.name(column));
        name == "id" || name == "index") {
        return false;
    }
    std::set<double> seen;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double value = value_at(table, row, column);
        if (value < 0 || value != std::floor(value)) {
            return false;
        }
        seen.insert(value);
    }
    return seen.size() > 1 || table.rows() == 1;
}

std::optional<std::size_t> find_labels(const TableText& table, const Request& request) {
    const DataOptions& options = request.options;
    const bool has_no_spare_column = table.columns() == request.input_size;
    if (has_no_spare_column && !options.needs_labels) {
        return {};
    }
    if (options.label_column) {
        const bool is_place =
            options.label_column->find_first_not_of("0123456789") == std::string::npos;
        return table.column((is_place && !table.has_header() ? "column " : "") +
                            *options.label_column);
    }
    for (const std::string_view name : {"label", "labels", "class", "target"}) {
        if (const auto column = table.find_column(name)) {
            return column;
        }
    }
    if (has_no_spare_column) {
        return {};
    }
    // In x, y, z the y is a feature.
    const std::size_t last = table.columns() - 1;
    if (const auto y = table.find_column("y"); y && (y == last || !table.find_column("x"))) {
        return y;
    }
    if (std::isnan(value_at(table, 0, 0)) != std::isnan(value_at(table, 0, last))) {
        return std::isnan(value_at(table, 0, 0)) ? 0 : last;
    }
    if (looks_like_labels(table, 0) == looks_like_labels(table, last)) {
        throw InputError(
            "{}: cannot tell which column holds the labels; set \"label_column\", for "
            "example to \"{}\" or \"{}\"",
            table.source(), table.name(0), table.name(last));
    }
    return looks_like_labels(table, 0) ? 0 : last;
}

/// Checks every value. A table has no types: whole numbers from 0 that reach 255 and no further
/// are taken as pixels, unless the data that the table goes with settle it.
void survey_values(const TableText& table, std::optional<std::size_t> labels,
                   std::optional<bool> are_bytes, Source& source) {
    std::mutex lock;
    ValueSurvey all;
    std::optional<std::pair<std::size_t, std::size_t>> first_fault;
    table.scan([&](std::size_t row, std::span<const double> cells) {
        thread_local std::vector<float> values;
        values.resize(element_count(source.shape));
        copy_inputs(cells, labels, values.data());
        const ValueSurvey survey = survey_of<float>(values);
        const std::scoped_lock locked(lock);
        all.merge(survey);
        if (survey.fault && row < source.size) {
            const std::pair place(row, *survey.fault + (labels && *survey.fault >= labels ? 1 : 0));
            first_fault = std::min(first_fault.value_or(place), place);
        }
    });
    if (first_fault) {
        const auto [row, column] = *first_fault;
        if (std::isnan(value_at(table, row, column))) {
            table.refuse_number(row, column);
        }
        throw InputError("{}: {} is too large; mend or remove it", table.where(row, column),
                         table.text(row, column));
    }
    source.step = all.step();
    source.holds_bytes = all.whole && all.largest > 1 && are_bytes.value_or(all.largest == 255);
}

void read_class_names(const TableText& table, std::size_t column, bool needed, Source& source) {
    std::map<std::string, std::int32_t> places;
    std::vector<const std::int32_t*> labels;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const std::string text = table.text(row, column);
        if (table::is_missing(text) && !needed) {
            return;
        }
        if (table::is_missing(text)) {
            throw InputError("{}: the label is missing", table.where(row, column));
        }
        const double number = table::parse_number(text);
        labels.push_back(&places[std::isnan(number) ? text : fmt::format("{}", number)]);
    }
    for (auto& [name, place] : places) {
        place = static_cast<std::int32_t>(source.class_names.size());
        source.class_names.push_back(name);
    }
    for (std::size_t row = 0; row < source.size; ++row) {
        source.labels.push_back(*labels[row]);
    }
}

Source open_table(const Request& request) {
    const TableText table(request.files[0]);
    const std::optional<std::size_t> labels = find_labels(table, request);
    Source source{.size = std::min(table.rows(), request.limit),
                  .shape = {table.columns() - (labels ? 1 : 0)}};
    if (source.shape[0] == 0) {
        throw InputError("{}: there are no inputs in it", table.source());
    }
    survey_values(table, labels, request.options.whole_numbers_are_bytes, source);
    if (labels) {
        source.label_column = table.name(*labels);
        read_class_names(table, *labels, request.options.needs_labels, source);
    }
    source.read = [read_row = table.row_reader(), columns = table.columns(), labels](
                      std::size_t row, float* values) {
        std::vector<double> cells(columns);
        read_row(row, cells);
        copy_inputs(cells, labels, values);
    };
    return source;
}

}  // namespace

const Format table_format{find_table, open_table};

}  // namespace coinsim::data
