#include <algorithm>

#include <fmt/format.h>

#include <coinsim/core/parameters.hpp>

namespace coinsim {
namespace {

std::string range_in_words(const Parameter& parameter) {
    const auto& lower = parameter.lower;
    const auto& upper = parameter.upper;
    if (lower && upper && lower->inclusive && upper->inclusive) {
        return fmt::format(" from {:.10g} to {:.10g}", lower->value, upper->value);
    }
    std::string words;
    if (lower) {
        words =
            fmt::format(" {} {:.10g}", lower->inclusive ? "of at least" : "above", lower->value);
    }
    if (upper) {
        words += fmt::format("{} {} {:.10g}", lower ? " and" : "",
                             upper->inclusive ? "at most" : "below", upper->value);
    }
    return words;
}

std::string type_in_words(const Parameter& parameter) {
    switch (parameter.type) {
        case Parameter::Type::flag:
            return "true or false";
        case Parameter::Type::integer:
            return "an integer" + range_in_words(parameter);
        case Parameter::Type::number:
            return "a number" + range_in_words(parameter);
        case Parameter::Type::text:
            return parameter.choices.empty()
                       ? "text"
                       : fmt::format("one of {}", fmt::join(parameter.choices, ", "));
        case Parameter::Type::path:
            return parameter.accepts_name ? "a name or a path" : "a path";
        case Parameter::Type::selector:
            return "the name of a " + parameter.model_kind;
        case Parameter::Type::remark:
            return "anything";
        default:
            return parameter.accepts_file ? "an object or a path" : "an object";
    }
}

}  // namespace

Parameter& Parameter::unit(std::string symbol) {
    unit_symbol = std::move(symbol);
    return *this;
}

Parameter& Parameter::at_least(double bound) {
    lower = {bound, true};
    return *this;
}

Parameter& Parameter::above(double bound) {
    lower = {bound, false};
    return *this;
}

Parameter& Parameter::at_most(double bound) {
    upper = {bound, true};
    return *this;
}

Parameter& Parameter::below(double bound) {
    upper = {bound, false};
    return *this;
}

Parameter& Parameter::required() {
    is_required = true;
    return *this;
}

Parameter& Parameter::keyword(std::string word, std::int64_t value) {
    keywords.emplace_back(std::move(word), value);
    return *this;
}

Parameter& Parameter::only_if(std::function<bool()> test, std::string words) {
    applies = std::move(test);
    condition = std::move(words);
    return *this;
}

Parameter& Parameter::or_name() {
    accepts_name = true;
    return *this;
}

Parameter& Parameter::or_file() {
    accepts_file = true;
    return *this;
}

Parameter& Parameters::group(std::string name, std::function<void(Parameters&)> declare_members,
                             std::string meaning) {
    Parameter& added = append(std::move(name), std::move(meaning), Parameter::Type::group);
    added.declare_members = std::move(declare_members);
    return added;
}

Parameter& Parameters::remark(std::string name, std::string meaning) {
    return append(std::move(name), std::move(meaning), Parameter::Type::remark);
}

Parameter& Parameters::append(std::string name, std::string meaning, Parameter::Type type) {
    return parameters_.emplace_back(
        Parameter{.name = std::move(name), .meaning = std::move(meaning), .type = type});
}

Parameter& Parameters::append_choice(std::string name, const std::vector<std::string>& names,
                                     std::string meaning, const std::function<std::size_t()>& get,
                                     const std::function<void(std::size_t)>& set) {
    Parameter& added = append(std::move(name), std::move(meaning), Parameter::Type::text);
    added.choices = names;
    added.get = [names, get] { return std::vector<Scalar>{names.at(get())}; };
    added.set = [names, set](const std::vector<Scalar>& given) {
        set(std::ranges::find(names, std::get<std::string>(given[0])) - names.begin());
    };
    return added;
}

std::string accepted_values(const Parameter& parameter) {
    std::string words = type_in_words(parameter);
    for (const auto& [word, value] : parameter.keywords) {
        words += fmt::format(", or \"{}\"", word);
    }
    if (parameter.count == Parameter::Count::optional) {
        words += ", or null";
    } else if (parameter.count == Parameter::Count::list) {
        words += ", or a list of them";
    }
    return words;
}

}  // namespace coinsim
