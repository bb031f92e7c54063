#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <coinsim/core/files.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/sim/store/manifest.hpp>
#include <coinsim/sim/store/stored_json.hpp>
#include <coinsim/sim/study/identity.hpp>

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

std::string Manifest::name_of_row(std::size_t row) const {
    return point_name(points[row / repeats].identity, row % repeats);
}

std::vector<std::size_t> Manifest::missing_rows(const Store& store, const RowFilter& wanted) const {
    constexpr std::size_t rows_per_task = 64;
    std::vector<std::uint8_t> is_missing(rows());
    parallel_runs(rows(), rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            is_missing[row] = wanted(row) && !store.has(name_of_row(row)) ? 1 : 0;
        }
    });
    std::vector<std::size_t> missing;
    for (std::size_t row = 0; row < rows(); ++row) {
        if (is_missing[row] != 0) {
            missing.push_back(row);
        }
    }
    return missing;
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
