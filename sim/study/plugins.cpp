#include <map>
#include <mutex>

#include <coinsim/core/plugin.hpp>
#include <coinsim/sim/study/hash.hpp>
#include <coinsim/sim/study/plugins.hpp>

namespace coinsim {

void load_study_plugin(const std::filesystem::path& library) {
    load_plugin(library);
    plugin_hash(library);
}

std::string plugin_hash(const std::filesystem::path& library) {
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::string> hashes;
    const std::scoped_lock lock(mutex);
    std::string& hash = hashes[library];
    if (hash.empty()) {
        hash = hash_file(library);
    }
    return hash;
}

}  // namespace coinsim
