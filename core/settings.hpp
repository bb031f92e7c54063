// The values that a user gave, each with the place it came from.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <nlohmann/json.hpp>

#include <coinsim/core/json_file.hpp>

namespace coinsim {

struct Origin {
    std::string name;              ///< For errors: a file's name, or "--set".
    std::filesystem::path folder;  ///< Relative paths start here.

    static Origin of_file(const std::filesystem::path& file);
};

/// Keys are dotted, such as "device.noise.drift.sigma".
class Settings {
public:
    Settings(Json tree, Origin origin);

    /// Replaces the value of `key`, and creates the objects above it. A string in their place
    /// becomes {"file": string}, so that one key of a device file can be overridden.
    void set(const std::string& key, Json value, Origin origin);

    /// Adds `defaults` below `key`, wherever nothing is set.
    void set_defaults(const std::string& key, const Json& defaults, const Origin& origin);

    /// Null if the key is absent. Valid until the next change.
    const Json* find(const std::string& key) const;
    const Origin& origin(std::string key) const;
    const Json& tree() const { return tree_; }

private:
    Json tree_;
    std::map<std::string, Origin> origins_;  ///< Each covers the keys below it.
};

/// "a" and "b" give "a.b". An empty `group` is the top level.
std::string dotted(const std::string& group, const std::string& name);

/// A dotted key as a pointer into the tree.
Json::json_pointer pointer_to(const std::string& key);

}  // namespace coinsim
