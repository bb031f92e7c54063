// Every key that a study can hold, gathered from the declarations of all registered models.
#pragma once

#include <string>
#include <vector>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/settings.hpp>

namespace coinsim {

struct KeyEntry {
    std::string key;      ///< Dotted.
    Parameter parameter;  ///< Its functions are gone, with the variables that they were bound to.
    Json default_value;
    const RegistryEntry* owner = nullptr;  ///< The model that declares it, if one does.
};

class Catalogue {
public:
    /// Covers the plug-ins that are loaded by now.
    Catalogue();

    /// In the order of declaration. A key that several models declare appears once for each.
    const std::vector<KeyEntry>& keys() const { return keys_; }
    const std::vector<const RegistryEntry*>& models() const { return models_; }

    /// The first declaration of a key, or null.
    const KeyEntry* find(const std::string& key) const;
    bool is_integer(const std::string& key) const;

private:
    void add_keys(const Parameters& parameters, const std::string& group,
                  const RegistryEntry* owner);
    void add_models(const Parameter& parameter, const std::string& group);

    std::vector<KeyEntry> keys_;
    std::vector<const RegistryEntry*> models_;
};

}  // namespace coinsim
