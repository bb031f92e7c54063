#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/store/csv.hpp>

namespace coinsim {
namespace {

std::string csv_text(std::string text) {
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && text.find_first_of("=+-@\t\r") == first) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

std::string csv_cell(const Json& value) {
    if (value.is_number()) {
        return value.is_number_float() ? fmt::format("{}", value.get<double>()) : value.dump();
    }
    return value.is_null() ? "" : csv_text(plain_text(value));
}

}  // namespace

std::string csv_line(const std::vector<Json>& cells) {
    std::string line;
    for (const Json& cell : cells) {
        line += (&cell == cells.data() ? "" : ",") + csv_cell(cell);
    }
    return line + '\n';
}

}  // namespace coinsim
