#include <vector>

#include <coinsim/core/error.hpp>
#include <coinsim/core/settings.hpp>

namespace coinsim {
namespace {

std::vector<std::string> split_key(const std::string& key) {
    std::vector<std::string> names;
    for (std::size_t start = 0; !key.empty() && start <= key.size();) {
        const std::size_t end = std::min(key.find('.', start), key.size());
        names.push_back(key.substr(start, end - start));
        start = end + 1;
    }
    return names;
}

}  // namespace

Origin Origin::of_file(const std::filesystem::path& file) {
    return {file.string(), std::filesystem::absolute(file).parent_path()};
}

Settings::Settings(Json tree, Origin origin) : tree_(std::move(tree)) {
    origins_[""] = std::move(origin);
}

void Settings::set(const std::string& key, Json value, Origin origin) {
    const std::vector<std::string> names = split_key(key);
    if (names.empty() || names.size() > 16) {
        throw InputError("{}: \"{:.80}\" is not a key. Write one like device.bias_bits.",
                         origin.name, key);
    }
    Json* node = &tree_;
    std::string above;
    for (const std::string& name : names) {
        if (node->is_string()) {
            *node = {{"file", *node}};
        } else if (!node->is_object() && !node->is_null()) {
            throw InputError("{}: cannot set {}, because {} is {}, not an object", origin.name, key,
                             above, node->dump());
        }
        node = &(*node)[name];
        above = dotted(above, name);
    }
    *node = std::move(value);
    std::erase_if(origins_, [&](const auto& entry) { return entry.first.starts_with(key + "."); });
    origins_[key] = std::move(origin);
}

void Settings::set_defaults(const std::string& key, const Json& defaults, const Origin& origin) {
    for (const auto& [name, value] : defaults.items()) {
        const std::string member = dotted(key, name);
        const Json* given = find(member);
        if (given == nullptr) {
            set(member, value, origin);
        } else if (given->is_object() && value.is_object()) {
            set_defaults(member, value, origin);
        }
    }
}

const Json* Settings::find(const std::string& key) const {
    const Json* node = &tree_;
    for (const std::string& name : split_key(key)) {
        const auto member = node->find(name);
        if (member == node->end()) {
            return nullptr;
        }
        node = &*member;
    }
    return node;
}

const Origin& Settings::origin(std::string key) const {
    while (!origins_.contains(key)) {
        const std::size_t dot = key.rfind('.');
        key.resize(dot == std::string::npos ? 0 : dot);
    }
    return origins_.at(key);
}

std::string dotted(const std::string& group, const std::string& name) {
    return group.empty() ? name : group + "." + name;
}

Json::json_pointer pointer_to(const std::string& key) {
    Json::json_pointer pointer;
    for (const std::string& name : split_key(key)) {
        pointer.push_back(name);
    }
    return pointer;
}

}  // namespace coinsim
