#include <algorithm>
#include <fstream>

#include <coinsim/core/files.hpp>
#include <coinsim/sim/report/report.hpp>
#include <coinsim/sim/store/collector.hpp>
#include <coinsim/sim/store/csv.hpp>
#include <coinsim/sim/store/results.hpp>
#include <coinsim/sim/study/json_text.hpp>

namespace coinsim {
namespace {

/// Replaces a file of the store atomically, without holding its contents in memory.
void stream_file(const Store& store, const char* name,
                 const std::function<void(std::ostream&)>& write) {
    const Draft draft(store);
    std::ofstream stream(draft.path, std::ios::binary);
    write(stream);
    stream.close();
    if (!stream) {
        throw std::system_error(errno, std::generic_category(),
                                "cannot write " + (store.folder() / name).string());
    }
    std::filesystem::rename(draft.path, store.folder() / name);
}

Json collect_into(std::ostream& stream, const Store& store, const Manifest& manifest) {
    stream << "{\n\"format\": 1,\n\"points\": [";
    const char* separator = "\n";
    Json results = Collector(store, manifest)
                       .collect([](std::size_t) { return true; },
                                [&](const Json& row) {
                                    stream << std::exchange(separator, ",\n") << json_text(row);
                                });
    stream << "\n],\n\"summary\": [";
    separator = "\n";
    for (const Json& entry : results["summary"]) {
        stream << std::exchange(separator, ",\n") << json_text(entry);
    }
    stream << "\n]";
    for (const auto& [key, value] : results.items()) {
        if (key != "format" && key != "points" && key != "summary" && key != "notes" &&
            key != "folder") {
            stream << ",\n\"" << key << "\": " << json_text(value);
        }
    }
    stream << "\n}\n";
    return results;
}

std::vector<std::string> figure_names(const Json& results) {
    std::vector<std::string> names;
    for (const Json& row : results.at("points")) {
        for (const auto& [name, value] : row.at("figures").items()) {
            if (std::ranges::find(names, name) == names.end()) {
                names.push_back(name);
            }
        }
    }
    return names;
}

void write_results_csv(std::ostream& stream, const Json& results) {
    const std::vector<std::string> figures = figure_names(results);
    const Json& swept = results.at("swept");
    std::vector<Json> cells{"point", "repeat"};
    cells.insert(cells.end(), swept.begin(), swept.end());
    cells.insert(cells.end(), figures.begin(), figures.end());
    stream << csv_line(cells);
    for (const Json& row : results.at("points")) {
        cells = {row.at("point"), row.at("repeat")};
        cells.insert(cells.end(), row.at("swept").begin(), row.at("swept").end());
        for (const std::string& name : figures) {
            cells.push_back(row.at("figures").value(name, Json()));
        }
        stream << csv_line(cells);
    }
}

}  // namespace

Json gather_results(const Store& store, const Manifest& manifest,
                    const std::function<bool(std::size_t)>& wanted) {
    return Collector(store, manifest).collect(wanted, [](const Json&) {});
}

Json publish_results(const Store& store, const Manifest& manifest) {
    std::vector<Json> results(1);
    stream_file(store, "results.json",
                [&](std::ostream& stream) { results[0] = collect_into(stream, store, manifest); });
    stream_file(store, "results.csv",
                [&](std::ostream& stream) { write_results_csv(stream, results[0]); });
    write_report(store.folder() / "report.html", results);
    return std::move(results[0]);
}

void write_report(const std::filesystem::path& file, const std::vector<Json>& results) {
    write_file(file, render_report(results));
}

}  // namespace coinsim
