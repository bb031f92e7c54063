#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/cli/result_table.hpp>

namespace coinsim {
namespace {

using TextColumn = std::vector<std::string>;

constexpr std::size_t max_listed_messages = 10;

std::string short_number(const Json& value) {
    if (!value.is_number()) {
        return "-";
    }
    const double number = value;
    const bool is_count = number == std::floor(number) && std::abs(number) < 1e7;
    return is_count ? fmt::format("{:.0f}", number) : fmt::format("{:#.4g}", number);
}

std::string figure_cell(const Json& figures, const std::string& name) {
    const Json low = figures.value(name + "_low", Json());
    const Json high = figures.value(name + "_high", Json());
    const std::string value = short_number(figures.value(name, Json()));
    return low.is_number() && high.is_number()
               ? fmt::format("{} [{}, {}]", value, short_number(low), short_number(high))
               : value;
}

std::string key_cell(const Json& value) {
    const std::string text = value.is_null() ? "-" : plain_text(value);
    return fmt::format("{:.60}", text);
}

std::vector<TextColumn> table_columns(const Json& results) {
    const Json& summary = results.at("summary");
    std::vector<TextColumn> columns;
    const auto add = [&](const std::string& heading, const auto& cell) {
        TextColumn& column = columns.emplace_back(1, heading);
        for (std::size_t row = 0; row < std::min(summary.size(), max_table_rows); ++row) {
            column.push_back(cell(summary[row]));
        }
    };
    for (const std::string& key : results.at("swept").get<std::vector<std::string>>()) {
        add(key, [&](const Json& entry) { return key_cell(entry.at("swept").at(key)); });
    }
    for (const std::string& name : results.value("headline", std::vector<std::string>())) {
        if (!name.ends_with("_low") && !name.ends_with("_high")) {
            add(name, [&](const Json& entry) { return figure_cell(entry.at("figures"), name); });
        }
    }
    return columns;
}

void print_table(const Json& results) {
    const std::size_t shown = std::min(results.at("summary").size(), max_table_rows);
    const std::size_t points = results.value("finished_points", shown);
    std::vector<std::string> lines(shown == 0 ? 0 : 1 + shown);
    for (const TextColumn& column : table_columns(results)) {
        const std::size_t width = std::ranges::max(column, {}, &std::string::size).size();
        for (std::size_t row = 0; row < lines.size(); ++row) {
            lines[row] +=
                fmt::format("{}{:>{}}", lines[row].empty() ? "" : "  ", column[row], width);
        }
    }
    for (const std::string& line : lines) {
        fmt::print("{}\n", line);
    }
    if (points > shown) {
        fmt::print("... and {} more points\n", points - shown);
    }
    if (points > 0 && results.value("repeats", 1) > 1) {
        fmt::print("Means over the repeats, with 95% intervals.\n");
    }
}

void print_messages(std::FILE* stream, const char* prefix, const Json& messages) {
    for (std::size_t index = 0; index < std::min(messages.size(), max_listed_messages); ++index) {
        fmt::print(stream, "{}{}\n", prefix, plain_text(messages[index]));
    }
    if (messages.size() > max_listed_messages) {
        fmt::print(stream, "{}... and more, in results.json\n", prefix);
    }
}

int print_failures(const Json& failures) {
    Json messages = Json::array();
    int status = 0;
    for (const Json& failure : failures) {
        const std::string place = values_in_line(failure.at("swept"));
        messages.push_back(fmt::format("{}{}repeat {}: {}", place, place.empty() ? "" : ", ",
                                       plain_text(failure.at("repeat")),
                                       plain_text(failure.at("error"))));
        status = status != 1 && failure.value("is_input_error", false) ? 2 : 1;
    }
    print_messages(stderr, "failed: ", messages);
    return status;
}

}  // namespace

int print_results(const Json& results) {
    print_messages(stdout, "", results.value("preamble", Json::array()));
    print_table(results);
    return print_problems(results);
}

int print_problems(const Json& results) {
    const auto list = [&](const char* key) { return results.value(key, Json::array()); };
    std::fflush(stdout);
    print_messages(stderr, "", list("notes"));
    print_messages(stderr, "warning: ", list("warnings"));
    int status = print_failures(list("failures"));
    for (const Json& name : list("unused_constants")) {
        fmt::print(stderr, "hardware.technology.{} is not used: it prices nothing in any point.\n",
                   plain_text(name));
        status = 2;
    }
    if (const int missing = results.value("missing", 0); missing > 0) {
        fmt::print(stderr,
                   "{} runs are missing. Run the study, or its other shards, to add them.\n",
                   missing);
        return 1;
    }
    return status;
}

}  // namespace coinsim
