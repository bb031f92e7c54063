#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <sys/file.h>

#include <coinsim/sim/store/claim.hpp>

namespace coinsim {

void with_folder_lock(const Store& store, const std::function<void()>& write) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        std::fopen((store.folder() / ".lock").c_str(), "ae"), std::fclose);
    if (!file) {
        throw std::system_error(errno, std::generic_category(),
                                "cannot write to " + store.folder().string());
    }
    // Some cluster file systems have no locks. Each file is still replaced atomically there.
    while (flock(fileno(file.get()), LOCK_EX) != 0 && errno == EINTR) {
    }
    write();
}

std::optional<std::filesystem::path> claim_folder(const Store& store, const Manifest& manifest) {
    std::optional<std::filesystem::path> earlier;
    if (const auto present = Manifest::read(store); !present || !manifest.covers(*present)) {
        earlier = set_aside(store, {"results.csv", "results.json", "report.html", "plan.json"});
    }
    manifest.write(store);
    return earlier;
}

std::optional<std::filesystem::path> set_aside(const Store& store,
                                               const std::vector<std::string>& files) {
    std::optional<std::filesystem::path> earlier;
    for (const std::string& file : files) {
        if (!std::filesystem::exists(store.folder() / file)) {
            continue;
        }
        for (int number = 1; !earlier; ++number) {
            const auto folder = store.folder() / "earlier" / std::to_string(number);
            earlier = std::filesystem::create_directories(folder) ? folder : earlier;
        }
        std::filesystem::rename(store.folder() / file, *earlier / file);
    }
    return earlier;
}

}  // namespace coinsim
