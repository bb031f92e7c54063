// Finds coin sources, noise models and workloads by name. Built-ins and plug-ins register alike.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace coinsim {

class Parameters;

/// Anything that a study picks by name.
class Model {
public:
    virtual ~Model() = default;

    /// Binds each parameter to the member that holds it. The member's value is the default.
    virtual void declare(Parameters& parameters) = 0;
};

struct RegistryEntry {
    std::string kind;  ///< The `kind` of the interface, such as "noise model".
    std::string name;
    std::string summary;
    std::function<std::shared_ptr<Model>()> create;
    std::string plugin;  ///< The library that added it; empty for a built-in.
};

/// Adds entries, all or none. A name that its kind already has is an InputError.
void register_models(std::vector<RegistryEntry> entries);

/// The entries of one kind, or of every kind, in order of name. They are never removed.
std::vector<const RegistryEntry*> registered(std::string_view kind = {});

/// Runs `load`, which opens a library, and returns what its Registration objects ask for
/// without registering it.
std::vector<RegistryEntry> collect_registrations(const std::function<void()>& load);

void announce(RegistryEntry entry);

/// A namespace-scope object of this type registers `Implementation` as its library loads.
template <class Implementation>
struct Registration {
    Registration(const char* name, const char* summary) {
        announce({std::string(Implementation::kind), name, summary,
                  [] { return std::make_shared<Implementation>(); }});
    }
};

/// A configured model, with the entry that made it.
template <class Interface>
struct Chosen {
    std::shared_ptr<Interface> model;
    const RegistryEntry* entry = nullptr;

    Interface* operator->() const { return model.get(); }
    Interface& operator*() const { return *model; }
};

}  // namespace coinsim
