#include <algorithm>
#include <set>

#include <fmt/core.h>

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

}  // namespace coinsim
