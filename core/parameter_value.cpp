#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/core/parameter_value.hpp>

namespace coinsim {
namespace {

bool within_bounds(const Parameter& parameter, double value) {
    const auto& lower = parameter.lower;
    const auto& upper = parameter.upper;
    return std::isfinite(value) &&
           (!lower || value > lower->value || (lower->inclusive && value == lower->value)) &&
           (!upper || value < upper->value || (upper->inclusive && value == upper->value));
}

/// 1e6 is an integer; 2.7 is not.
std::optional<Scalar> integer_from(const Parameter& parameter, const Json& given) {
    for (const auto& [word, value] : parameter.keywords) {
        if (given == word) {
            return value;
        }
    }
    if (!given.is_number()) {
        return {};
    }
    const double value = given.get<double>();
    if (value != std::floor(value) || std::abs(value) >= 0x1p63 ||
        !within_bounds(parameter, value)) {
        return {};
    }
    return given.get<std::int64_t>();
}

std::string path_from(const Parameter& parameter, const std::string& text, const Origin& origin) {
    const std::filesystem::path path = std::filesystem::absolute(origin.folder / text);
    std::error_code ignored;
    const bool is_name = parameter.accepts_name && text.find_first_of("/.") == std::string::npos &&
                         !std::filesystem::exists(path, ignored);
    const std::filesystem::path real = std::filesystem::weakly_canonical(path, ignored);
    return is_name ? text : (real.empty() ? path : real).string();
}

std::optional<Scalar> scalar_from(const Parameter& parameter, const Json& given,
                                  const Origin& origin) {
    using Type = Parameter::Type;
    const auto& choices = parameter.choices;
    if (parameter.type == Type::integer) {
        return integer_from(parameter, given);
    }
    if (parameter.type == Type::flag && given.is_boolean()) {
        return given.get<bool>();
    }
    if (parameter.type == Type::number && given.is_number() &&
        within_bounds(parameter, given.get<double>())) {
        return given.get<double>();
    }
    if (parameter.type == Type::path && given.is_string() && !given.get<std::string>().empty()) {
        return path_from(parameter, given.get<std::string>(), origin);
    }
    if (parameter.type == Type::text && given.is_string() &&
        (choices.empty() || std::ranges::count(choices, given.get<std::string>()) > 0)) {
        return given.get<std::string>();
    }
    // In a list of names, a number names a thing by its place.
    if (parameter.type == Type::text && parameter.count == Parameter::Count::list &&
        choices.empty() && given.is_number_integer()) {
        return given.dump();
    }
    return {};
}

Json json_from(const Parameter& parameter, const Scalar& scalar) {
    for (const auto& [word, value] : parameter.keywords) {
        if (scalar == Scalar(value)) {
            return word;
        }
    }
    return std::visit([](const auto& value) { return Json(value); }, scalar);
}

}  // namespace

void assign(const Parameter& parameter, const Json& given, const std::string& key,
            const Origin& origin) {
    std::vector<Scalar> scalars;
    const auto append = [&](const Json& item) {
        std::optional<Scalar> scalar = scalar_from(parameter, item, origin);
        if (!scalar) {
            refuse(parameter, item, key, origin);
        }
        scalars.push_back(*std::move(scalar));
    };
    if (parameter.count == Parameter::Count::list && given.is_array()) {
        std::for_each(given.begin(), given.end(), append);
    } else if (parameter.count == Parameter::Count::one || !given.is_null()) {
        append(given);
    }
    parameter.set(scalars);
}

Json current_value(const Parameter& parameter) {
    Json values = Json::array();
    for (const Scalar& scalar : parameter.get()) {
        values.push_back(json_from(parameter, scalar));
    }
    if (parameter.count == Parameter::Count::list) {
        return values;
    }
    return values.empty() ? Json() : values[0];
}

void refuse(const Parameter& parameter, const Json& given, const std::string& key,
            const Origin& origin) {
    const bool overflows = parameter.type == Parameter::Type::integer && !parameter.upper &&
                           given.is_number() && given.get<double>() >= 0x1p63;
    throw InputError("{}: {} is {:.80}, but it must be {}.", origin.name, key, json_text(given),
                     overflows ? "below 9.2e18" : accepted_values(parameter));
}

}  // namespace coinsim
