// report_folders, of run.hpp: merges shards, and rebuilds result files from stored points.
#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/sim/report/report.hpp>
#include <coinsim/sim/run/run.hpp>
#include <coinsim/sim/store/claim.hpp>
#include <coinsim/sim/store/results.hpp>
#include <coinsim/sim/store/stored_json.hpp>

namespace coinsim {
namespace {

struct ResultFolder {
    Store store;
    std::optional<Manifest> manifest;

    /// Takes what it lacks from `other`, if that holds the same study.
    bool absorb(const ResultFolder& other) const {
        if (!manifest || !other.manifest || !manifest->covers(*other.manifest) ||
            !other.manifest->covers(*manifest)) {
            return false;
        }
        store.prepare();
        for (const std::size_t row : manifest->missing_rows(store)) {
            const std::string point = manifest->name_of_row(row);
            if (other.store.has(point)) {
                store.add(point, other.store);
            } else if (const std::optional<Failure> failure = other.store.failure(point)) {
                store.add(point, *failure);
            }
        }
        return true;
    }
};

Json saved_results(const Store& store) {
    std::optional<Json> saved = read_stored(store.folder() / "results.json");
    const auto has_list = [&](const char* key) { return (*saved)[key].is_array(); };
    if (!saved || !has_list("points") || !has_list("summary") || !has_list("swept")) {
        return {};
    }
    if (Json& rows = (*saved)["points"]; rows.size() > max_detailed_rows) {
        std::transform(rows.begin() + 1, rows.end(), rows.begin() + 1, brief_row);
    }
    return *std::move(saved);
}

/// Result files that hold more than the stored points, which may have been deleted, stay.
Json report_folder(const ResultFolder& folder, std::size_t kept_rows) {
    const Store& store = folder.store;
    const std::size_t missing = folder.manifest ? folder.manifest->missing_rows(store).size() : 0;
    std::vector<Json> results(1);
    results[0] = folder.manifest && missing == 0 ? Json() : saved_results(store);
    if (!results[0].is_null() &&
        (!folder.manifest || results[0]["points"].size() > folder.manifest->rows() - missing)) {
        write_report(store.folder() / "report.html", results);
    } else if (folder.manifest) {
        store.prepare();
        with_folder_lock(store,
                         [&] { results[0] = publish_results(store, *folder.manifest, kept_rows); });
    } else {
        throw InputError(
            "{}: no readable plan.json or results.json is there. Name the --out folder of a run.",
            store.folder().string());
    }
    return std::move(results[0]);
}

}  // namespace

std::vector<Json> report_folders(const std::vector<std::filesystem::path>& folders,
                                 const std::optional<std::filesystem::path>& page,
                                 std::size_t kept_rows) {
    std::vector<ResultFolder> distinct;
    for (const std::filesystem::path& path : folders) {
        ResultFolder folder{Store(path), Manifest::read(Store(path))};
        if (std::ranges::none_of(distinct,
                                 [&](const auto& first) { return first.absorb(folder); })) {
            distinct.push_back(std::move(folder));
        }
    }
    std::vector<Json> results;
    results.reserve(distinct.size());
    for (const ResultFolder& folder : distinct) {
        results.push_back(
            report_folder(folder, page || distinct.size() > 1 ? SIZE_MAX : kept_rows));
        results.back()["folder"] = folder.store.folder().string();
    }
    if (page) {
        write_report(*page, results);
    }
    return results;
}

}  // namespace coinsim
