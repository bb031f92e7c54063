#include <map>
#include <mutex>
#include <set>

#include <dlfcn.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/plugin.hpp>
#include <coinsim/core/registry.hpp>

namespace coinsim {
namespace {

/// Binds every symbol now, so that a missing one is an error here and not a crash later.
/// Libraries are never closed: the registry holds their code.
void* open_library(const std::filesystem::path& library) {
    if (!std::filesystem::is_regular_file(library)) {
        throw InputError("plug-in {}: there is no such file. Build it, or correct the path.",
                         library.string());
    }
    void* handle = dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        throw InputError(
            "plug-in {} cannot be loaded: {}. Build it as a shared library against this coinsim.",
            library.string(), dlerror());
    }
    return handle;
}

void require_abi(void* handle, const std::string& name) {
    const auto version = reinterpret_cast<int (*)()>(dlsym(handle, "coinsim_plugin_abi"));
    if (version == nullptr) {
        throw InputError(
            "plug-in {} lacks the symbol coinsim_plugin_abi. Write COINSIM_PLUGIN, from "
            "<coinsim/core/plugin.hpp>, in one of its source files.",
            name);
    }
    if (version() != plugin_abi_version) {
        throw InputError(
            "plug-in {} was built for ABI version {}, but this coinsim has version {}. Rebuild it.",
            name, version(), plugin_abi_version);
    }
}

void register_plugin(std::vector<RegistryEntry> entries, const std::string& name) {
    if (entries.empty()) {
        throw InputError("plug-in {} adds no model. Give it a coinsim::Registration object.", name);
    }
    for (RegistryEntry& entry : entries) {
        entry.plugin = name;
    }
    register_models(std::move(entries));
}

}  // namespace

void load_plugin(const std::filesystem::path& library) {
    static std::mutex mutex;
    static std::set<void*> accepted;
    // A library announces its models only the first time that it is opened.
    static auto& announced = *new std::map<void*, std::vector<RegistryEntry>>;
    const std::scoped_lock lock(mutex);
    void* handle = nullptr;
    auto entries = collect_registrations([&] { handle = open_library(library); });
    announced.emplace(handle, std::move(entries));
    if (!accepted.contains(handle)) {
        require_abi(handle, library.string());
        register_plugin(announced.at(handle), library.string());
        accepted.insert(handle);
    }
}

}  // namespace coinsim
