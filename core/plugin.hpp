// Loads shared libraries that add coin sources, noise models or workloads.
#pragma once

#include <filesystem>

namespace coinsim {

/// Rises whenever a header that plug-ins include changes its binary layout.
inline constexpr int plugin_abi_version = 1;

/// Registers the library's models, all or none. Loading it again does nothing. Every fault is an
/// InputError that names the library.
void load_plugin(const std::filesystem::path& library);

}  // namespace coinsim

/// Marks a library as a plug-in. Write it once, outside any namespace.
#define COINSIM_PLUGIN                                                           \
    extern "C" __attribute__((visibility("default"))) int coinsim_plugin_abi() { \
        return ::coinsim::plugin_abi_version;                                    \
    }
