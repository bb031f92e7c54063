// Declares parameters once. Validation, `coinsim list`, the schema and the reference derive from
// it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <list>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <coinsim/core/registry.hpp>

namespace coinsim {

using Scalar = std::variant<bool, std::int64_t, double, std::string>;

/// One key of a study, bound to the variable that receives it.
struct Parameter {
    enum class Type {
        flag,
        integer,
        number,
        text,
        path,       ///< Made absolute against the file that holds it.
        group,      ///< An object with keys of its own.
        selector,   ///< Names a model, whose keys then stand beside this one.
        model_set,  ///< An object that maps model names to their keys.
        remark,     ///< Any JSON, kept for readers of the file.
    };
    enum class Count { one, optional, list };
    struct Bound {
        double value;
        bool inclusive;
    };

    Parameter& unit(std::string symbol);
    Parameter& at_least(double bound);
    Parameter& above(double bound);
    Parameter& at_most(double bound);
    Parameter& below(double bound);
    Parameter& required();
    /// Lets a word stand for an integer, such as "all".
    Parameter& keyword(std::string word, std::int64_t value);
    /// The key is used only if `applies` holds once the whole study is read. `condition` ends
    /// the sentence "It applies only when ...".
    Parameter& only_if(std::function<bool()> applies, std::string condition);
    /// A path stays a bare, relative name when no such file stands beside the study.
    Parameter& or_name();
    /// A group may take its keys from the JSON file that its key "file" names.
    Parameter& or_file();

    std::string name;
    std::string meaning;
    Type type = Type::text;
    Count count = Count::one;
    std::string unit_symbol;
    std::optional<Bound> lower;
    std::optional<Bound> upper;
    std::vector<std::string> choices;
    std::vector<std::pair<std::string, std::int64_t>> keywords;
    bool is_required = false;
    bool accepts_name = false;
    bool accepts_file = false;
    std::function<bool()> applies;
    std::string condition;

    /// The bound variable as a list: empty when it is null, one long for a single value.
    std::function<std::vector<Scalar>()> get;
    std::function<void(const std::vector<Scalar>&)> set;
    std::function<void(Parameters&)> declare_members;  ///< Of a group.
    std::string model_kind;                            ///< Of a selector or model set.
    /// Creates and keeps the entry's model.
    std::function<Model&(const RegistryEntry&)> choose;
};

namespace detail {

template <class T>
Scalar to_scalar(const T& value) {
    if constexpr (std::is_same_v<T, std::filesystem::path>) {
        return value.string();
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        return static_cast<std::int64_t>(value);
    } else {
        return value;
    }
}

template <class T>
T from_scalar(const Scalar& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, double>) {
        return std::get<T>(value);
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(std::get<std::int64_t>(value));
    } else {
        return std::get<std::string>(value);
    }
}

}  // namespace detail

/// The keys of one JSON object. A bound variable is a bool, an integer, a double, a string or a
/// path, or a std::optional or std::vector of one.
class Parameters {
public:
    template <class T>
    Parameter& add(std::string name, T& value, std::string meaning) {
        Parameter& added = append_typed<T>(std::move(name), std::move(meaning));
        added.get = [&value] { return std::vector{detail::to_scalar(value)}; };
        added.set = [&value](const auto& given) { value = detail::from_scalar<T>(given[0]); };
        return added;
    }

    template <class T>
    Parameter& add(std::string name, std::optional<T>& value, std::string meaning) {
        Parameter& added = append_typed<T>(std::move(name), std::move(meaning));
        added.count = Parameter::Count::optional;
        added.get = [&value] {
            return value ? std::vector{detail::to_scalar(*value)} : std::vector<Scalar>{};
        };
        added.set = [&value](const auto& given) {
            value = given.empty() ? std::optional<T>() : detail::from_scalar<T>(given[0]);
        };
        return added;
    }

    /// A single value is read as a list of one.
    template <class T>
    Parameter& add(std::string name, std::vector<T>& values, std::string meaning) {
        Parameter& added = append_typed<T>(std::move(name), std::move(meaning));
        added.count = Parameter::Count::list;
        added.get = [&values] {
            std::vector<Scalar> scalars;
            scalars.reserve(values.size());
            for (const T& value : values) {
                scalars.push_back(detail::to_scalar(value));
            }
            return scalars;
        };
        added.set = [&values](const auto& given) {
            values.clear();
            for (const Scalar& scalar : given) {
                values.push_back(detail::from_scalar<T>(scalar));
            }
        };
        return added;
    }

    /// `names` are those of the enumerators, in order.
    template <class Enum>
    Parameter& choice(const std::string& name, Enum& value, const std::vector<std::string>& names,
                      const std::string& meaning) {
        return append_choice(
            name, names, meaning, [&value] { return static_cast<std::size_t>(value); },
            [&value](std::size_t index) { value = static_cast<Enum>(index); });
    }

    /// A string in place of the object is short for {"file": string}.
    Parameter& group(std::string name, std::function<void(Parameters&)> declare_members,
                     std::string meaning);

    /// With an empty `default_name` the key is required.
    template <class Interface>
    Parameter& select(std::string name, Chosen<Interface>& chosen, const std::string& default_name,
                      std::string meaning) {
        Parameter& added = append(std::move(name), std::move(meaning), Parameter::Type::selector);
        added.model_kind = Interface::kind;
        added.is_required = default_name.empty();
        added.get = [default_name] { return std::vector<Scalar>{default_name}; };
        added.choose = [&chosen](const RegistryEntry& entry) -> Model& {
            chosen = {std::static_pointer_cast<Interface>(entry.create()), &entry};
            return *chosen;
        };
        return added;
    }

    template <class Interface>
    Parameter& select_many(std::string name, std::vector<Chosen<Interface>>& chosen,
                           std::string meaning) {
        Parameter& added = append(std::move(name), std::move(meaning), Parameter::Type::model_set);
        added.model_kind = Interface::kind;
        added.choose = [&chosen](const RegistryEntry& entry) -> Model& {
            chosen.push_back({std::static_pointer_cast<Interface>(entry.create()), &entry});
            return *chosen.back();
        };
        return added;
    }

    Parameter& remark(std::string name, std::string meaning);

    /// Runs `step` once the whole study is read, inner groups first: to check keys against each
    /// other, or to derive values. It throws InputError.
    void then(std::function<void()> step) { steps_.push_back(std::move(step)); }

    const std::list<Parameter>& all() const { return parameters_; }
    const std::vector<std::function<void()>>& steps() const { return steps_; }

private:
    Parameter& append(std::string name, std::string meaning, Parameter::Type type);
    Parameter& append_choice(std::string name, const std::vector<std::string>& names,
                             std::string meaning, const std::function<std::size_t()>& get,
                             const std::function<void(std::size_t)>& set);

    template <class T>
    Parameter& append_typed(std::string name, std::string meaning) {
        using Type = Parameter::Type;
        if constexpr (std::is_same_v<T, bool>) {
            return append(std::move(name), std::move(meaning), Type::flag);
        } else if constexpr (std::is_integral_v<T>) {
            Parameter& added = append(std::move(name), std::move(meaning), Type::integer);
            if constexpr (sizeof(T) < sizeof(std::int64_t)) {
                added.at_least(std::numeric_limits<T>::min());
                added.at_most(std::numeric_limits<T>::max());
            }
            return std::is_unsigned_v<T> ? added.at_least(0) : added;
        } else if constexpr (std::is_same_v<T, double>) {
            return append(std::move(name), std::move(meaning), Type::number);
        } else {
            const bool is_path = std::is_same_v<T, std::filesystem::path>;
            return append(std::move(name), std::move(meaning), is_path ? Type::path : Type::text);
        }
    }

    std::list<Parameter> parameters_;
    std::vector<std::function<void()>> steps_;
};

/// What the key accepts, such as "an integer from 1 to 24, or null".
std::string accepted_values(const Parameter& parameter);

}  // namespace coinsim
