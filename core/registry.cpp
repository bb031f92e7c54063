#include <map>
#include <mutex>
#include <utility>

#include <coinsim/core/error.hpp>
#include <coinsim/core/registry.hpp>

namespace coinsim {
namespace {

using KindAndName = std::pair<std::string, std::string>;

struct Registry {
    std::mutex mutex;
    std::map<KindAndName, RegistryEntry> entries;
};

/// Never destroyed: entries hold code of plug-ins, which may be unloaded first.
Registry& registry() {
    static auto* instance = new Registry;
    return *instance;
}

thread_local std::vector<RegistryEntry>* collected_entries = nullptr;

std::string owner_of(const RegistryEntry& entry) {
    return entry.plugin.empty() ? "coinsim" : "plug-in " + entry.plugin;
}

}  // namespace

void register_models(std::vector<RegistryEntry> entries) {
    const std::scoped_lock lock(registry().mutex);
    std::map<KindAndName, RegistryEntry> added;
    for (RegistryEntry& entry : entries) {
        const KindAndName key{entry.kind, entry.name};
        for (const auto* known : {&registry().entries, &added}) {
            if (const auto earlier = known->find(key); earlier != known->end()) {
                throw InputError("{} adds the {} \"{}\", but {} already has that name. Rename it.",
                                 owner_of(entry), entry.kind, entry.name,
                                 owner_of(earlier->second));
            }
        }
        added.emplace(key, std::move(entry));
    }
    registry().entries.merge(added);
}

std::vector<const RegistryEntry*> registered(std::string_view kind) {
    const std::scoped_lock lock(registry().mutex);
    std::vector<const RegistryEntry*> found;
    for (const auto& [key, entry] : registry().entries) {
        if (kind.empty() || entry.kind == kind) {
            found.push_back(&entry);
        }
    }
    return found;
}

std::vector<RegistryEntry> collect_registrations(const std::function<void()>& load) {
    std::vector<RegistryEntry> entries;
    collected_entries = &entries;
    try {
        load();
    } catch (...) {
        collected_entries = nullptr;
        throw;
    }
    collected_entries = nullptr;
    return entries;
}

void announce(RegistryEntry entry) {
    if (collected_entries != nullptr) {
        collected_entries->push_back(std::move(entry));
    } else {
        register_models({std::move(entry)});
    }
}

}  // namespace coinsim
