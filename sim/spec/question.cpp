#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/sim/spec/question.hpp>
#include <coinsim/sim/study/range.hpp>

namespace coinsim::spec {
namespace {

Requirement read_requirement(const std::string& figure, const Json& given,
                             const std::string& place) {
    Requirement requirement{figure};
    if (given.is_object()) {
        const auto declare = [&](Parameters& keys) {
            keys.add("at_least", requirement.at_least, "The lowest value that will do");
            keys.add("at_most", requirement.at_most, "The highest value that will do");
        };
        resolve(declare, Settings(given, {place, {}})).require_all_used();
    }
    if (!requirement.at_least && !requirement.at_most) {
        throw InputError("{} is {:.80}. Write a bound, such as {{\"at_least\": 0.9}}.", place,
                         given.dump());
    }
    if (requirement.at_least && requirement.at_most &&
        *requirement.at_least > *requirement.at_most) {
        throw InputError("{}: at_least is above at_most. Swap them.", place);
    }
    return requirement;
}

/// Ten preferred numbers in each decade.
std::vector<double> geometric_values(double low, double high) {
    std::vector<double> values;
    for (auto decade = static_cast<int>(std::floor(std::log10(low))); decade < std::log10(high);
         ++decade) {
        for (const double digits : {1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0}) {
            values.push_back(digits * std::pow(10.0, decade));
        }
    }
    return values;
}

/// From 40 to 100 multiples of 1, 2 or 5 times a power of ten.
std::vector<double> linear_values(double low, double high) {
    const double widest = tidy((high - low) / 40);
    const double power = std::pow(10.0, std::floor(std::log10(widest)));
    const double step = power * (widest >= tidy(5 * power) ? 5 : widest >= tidy(2 * power) ? 2 : 1);
    std::vector<double> values;
    for (int index = 0; index <= 101; ++index) {
        values.push_back((std::floor(low / step) + index) * step);
    }
    return values;
}

/// Round numbers, as a data sheet would quote them. Ends far apart in ratio get a log scale.
std::vector<Json> values_between(double strict, double loose, bool is_integer) {
    const auto [low, high] = std::minmax(strict, loose);
    const bool is_geometric = low > 0 && high >= 50 * low;
    std::set<double> numbers{low, high};
    for (const double value :
         is_geometric ? geometric_values(low, high) : linear_values(low, high)) {
        numbers.insert(std::clamp(is_integer ? std::round(value) : tidy(value), low, high));
    }
    std::vector<Json> values;
    values.reserve(numbers.size());
    for (const double number : numbers) {
        const bool is_whole = is_integer && number == std::round(number);
        values.push_back(is_whole ? Json(std::llround(number)) : Json(number));
    }
    if (strict > loose) {
        std::ranges::reverse(values);
    }
    return values;
}

Ladder read_ladder(const std::string& key, const Json& given, const std::string& place,
                   bool is_integer) {
    if (!given.is_structured() || given.size() < 2 || (given.is_array() && given[0] == given[1])) {
        throw InputError("{} is {:.80}. Write two different ends, the strict one first: [8, 1].",
                         place, given.dump());
    }
    const auto is_end = [](const Json& end) {
        return end.is_number() && std::abs(end.get<double>()) < 1e18;
    };
    if (given.is_array() && given.size() == 2 && is_end(given[0]) && is_end(given[1]) &&
        std::abs(given[0].get<double>() - given[1].get<double>()) > 1e-200) {
        return {key, values_between(given[0], given[1], is_integer)};
    }
    Ladder ladder{key, listed_values(given, place, is_integer)};
    if (ladder.values.size() < 2) {
        throw InputError(
            "{} is {:.80}, which is only one value. Widen the range, or take smaller steps.", place,
            given.dump());
    }
    return ladder;
}

}  // namespace

double Requirement::margin(double low, double high) const {
    const auto relative = [](double room, double bound) {
        return room / (bound == 0 ? 1 : std::abs(bound));
    };
    return std::min(at_least ? relative(low - *at_least, *at_least) : HUGE_VAL,
                    at_most ? relative(*at_most - high, *at_most) : HUGE_VAL);
}

Question::Question(const Study& study, const Catalogue& catalogue)
    : minimise(study.keys().minimise) {
    const std::string& name = study.origin().name;
    const Json require = study.section("require");
    const Json relax = study.section("relax");
    if (require.empty() || relax.empty()) {
        throw InputError("{}: {} is missing. Add one, such as {}.", name,
                         require.empty() ? "require" : "relax",
                         require.empty() ? R"("require": {"accuracy": {"at_least": 0.88}})"
                                         : R"("relax": {"device.bias_bits": [8, 1]})");
    }
    for (const auto& [figure, given] : require.items()) {
        requirements.push_back(
            read_requirement(figure, given, fmt::format("{}: require.{}", name, figure)));
    }
    for (const auto& [key, given] : relax.items()) {
        ladders.push_back(read_ladder(key, given, fmt::format("{}: relax of {}", name, key),
                                      catalogue.is_integer(key)));
    }
}

std::vector<std::size_t> Question::heights() const {
    std::vector<std::size_t> heights;
    heights.reserve(ladders.size());
    for (const Ladder& ladder : ladders) {
        heights.push_back(ladder.values.size());
    }
    return heights;
}

std::vector<std::string> Question::figures() const {
    std::vector<std::string> names;
    names.reserve(requirements.size() + 1);
    for (const Requirement& requirement : requirements) {
        names.push_back(requirement.figure);
    }
    if (!minimise.empty() && std::ranges::count(names, minimise) == 0) {
        names.push_back(minimise);
    }
    return names;
}

Json Question::values(const Rungs& design, Json fixed) const {
    for (std::size_t key = 0; key < ladders.size(); ++key) {
        fixed[ladders[key].key] = ladders[key].values[design[key]];
    }
    return fixed;
}

}  // namespace coinsim::spec
