#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <sstream>

#include <nlohmann/json.hpp>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/json_file.hpp>
#include <coinsim/workloads/network/data/classes.hpp>

namespace coinsim::data {
namespace {

using ClassMap = std::map<std::string, std::int32_t>;

std::optional<std::int32_t> class_number(const std::string& name) {
    std::int32_t number = -1;
    const char* end = name.data() + name.size();
    const bool is_whole = std::from_chars(name.data(), end, number).ptr == end && number >= 0;
    return is_whole ? std::optional(number) : std::nullopt;
}

/// {"name": output}, or {"output": "name"}, or {"output": ["name", "description"]}.
ClassMap read_json_map(const std::filesystem::path& file) {
    ClassMap map;
    const Json json = read_json_object(file);
    for (const auto& entry : json.items()) {
        const Json& value =
            entry.value().is_array() && !entry.value().empty() ? entry.value()[0] : entry.value();
        const auto output = class_number(value.is_string() ? entry.key() : value.dump());
        if (!output) {
            throw InputError("{}: \"{}\" has the value {}; write \"class name\": output number",
                             file.string(), entry.key(), value.dump());
        }
        map[value.is_string() ? value.get<std::string>() : entry.key()] = *output;
    }
    return map;
}

/// One line for each output of the network. A class is known by the line or by its first word.
ClassMap read_line_map(const std::filesystem::path& file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = read_file(file, 16U << 20);
    text.erase(0, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    std::replace(text.begin(), text.end(), '\r', '\n');
    std::istringstream lines(text);
    ClassMap map;
    std::int32_t output = 0;
    for (std::string line; std::getline(lines >> std::ws, line); ++output) {
        line.erase(line.find_last_not_of(" \t") + 1);
        map[line] = output;
        map.emplace(line.substr(0, line.find_first_of(" \t,;:")), output);
    }
    return map;
}

}  // namespace

Classes::Classes(const Source& source, const std::optional<std::filesystem::path>& map,
                 std::string name)
    : labels(source.labels), name_(std::move(name)) {
    const std::vector<std::string>& names = source.class_names;
    if (map && !labels.empty()) {
        apply_map(names, *map);
    } else if (!names.empty() && std::all_of(names.begin(), names.end(), class_number)) {
        for (std::int32_t& label : labels) {
            label = class_number(names[label]).value_or(0);
        }
    } else {
        const auto is_number = [](const std::string& text) {
            return text.find_first_not_of("-0123456789.") == std::string::npos;
        };
        if (!names.empty() && std::all_of(names.begin(), names.end(), is_number)) {
            throw InputError(
                "{}: it has the label {}; number the classes from 0, or set \"class_map\"", name_,
                *std::find_if_not(names.begin(), names.end(), class_number));
        }
        named_classes_ = names.size();
        constexpr std::size_t most_shown = 12;
        for (std::size_t i = 0; i < std::min(names.size(), most_shown + 1); ++i) {
            names_ += i == most_shown ? ", ..."
                                      : fmt::format("{}\"{:.40}\"", i > 0 ? ", " : "", names[i]);
        }
    }
}

void Classes::apply_map(const std::vector<std::string>& names, const std::filesystem::path& map) {
    const ClassMap known =
        lower_case(map.extension()) == ".json" ? read_json_map(map) : read_line_map(map);
    const auto output_of = [&](const std::string& name) {
        if (!known.contains(name)) {
            throw InputError("{}: the class \"{}\" of {} is not in this map; add it", map.string(),
                             name, name_);
        }
        return known.at(name);
    };
    // The classes in use must not depend on how many inputs are read.
    std::set<std::int32_t> used;
    for (const std::string& name : names) {
        used.insert(output_of(name));
    }
    for (auto entry = known.begin(); names.empty() && entry != known.end(); ++entry) {
        used.insert(entry->second);
    }
    outputs.assign(used.begin(), used.end());
    for (std::int32_t& label : labels) {
        const std::int32_t output = output_of(names.empty() ? std::to_string(label) : names[label]);
        label = std::lower_bound(outputs.begin(), outputs.end(), output) - outputs.begin();
    }
}

void Classes::check(std::size_t output_count) const {
    if (named_classes_ != 0 && named_classes_ != output_count) {
        throw InputError(
            "{}: it has {} named classes ({}), and the network has {} outputs; number the classes "
            "from 0, or set \"class_map\"",
            name_, named_classes_, names_, output_count);
    }
    const std::vector<std::int32_t>& numbers = outputs.empty() ? labels : outputs;
    const auto largest = std::max_element(numbers.begin(), numbers.end());
    if (largest != numbers.end() && static_cast<std::size_t>(*largest) >= output_count) {
        throw InputError(
            "{}: it has the label {}, and the network's outputs run from 0 to {}; check the "
            "labels{}",
            name_, *largest, output_count - 1, outputs.empty() ? "" : " and \"class_map\"");
    }
}

}  // namespace coinsim::data
