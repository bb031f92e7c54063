#include <algorithm>
#include <cstdio>
#include <memory>
#include <set>

#include <sys/file.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/store/manifest.hpp>

namespace coinsim {

std::optional<Manifest> Manifest::read(const Store& store) {
    const std::optional<Json> stored = read_stored(store.folder() / "plan.json");
    if (!stored) {
        return {};
    }
    try {
        Manifest manifest;
        manifest.head = stored->at("head");
        manifest.repeats = stored->at("repeats");
        for (const Json& point : stored->at("points")) {
            manifest.points.push_back({point.at(0).get<std::string>(), point.at(1)});
        }
        return manifest;
    } catch (const Json::exception&) {
        return {};
    }
}

void Manifest::write(const Store& store) const {
    std::string text =
        fmt::format(R"({{"format":1,"head":{},"repeats":{},"points":[)", json_text(head), repeats);
    for (const Point& point : points) {
        text += fmt::format("{}\n[\"{}\",{}]", &point == points.data() ? "" : ",", point.identity,
                            json_text(point.swept));
    }
    write_file(store.folder() / "plan.json", text + "]}\n");
}

bool Manifest::covers(const Manifest& other) const {
    std::set<std::string_view> identities;
    for (const Point& point : points) {
        identities.insert(point.identity);
    }
    return repeats >= other.repeats && std::ranges::all_of(other.points, [&](const Point& point) {
               return identities.contains(point.identity);
           });
}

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
