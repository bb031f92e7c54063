#include <nlohmann/json.hpp>

#include <coinsim/core/json_text.hpp>

namespace coinsim {

std::string values_in_line(const Json& values) {
    std::string line;
    for (const auto& [key, value] : values.items()) {
        line += (line.empty() ? "" : ", ") + key + '=' + plain_text(value);
    }
    return line;
}

std::string plain_text(const Json& value) {
    return value.is_string() ? value.get<std::string>() : json_text(value);
}

std::string json_text(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace coinsim
