#include <algorithm>

#include <coinsim/sim/store/collector.hpp>
#include <coinsim/sim/store/pooling.hpp>
#include <coinsim/sim/store/results.hpp>
#include <coinsim/sim/study/identity.hpp>

namespace coinsim {

Collector::Collector(const Store& store, const Manifest& manifest)
    : store_(&store), manifest_(&manifest), results_(manifest.head) {
    // An object copies its members as it grows, so all are added while they are small.
    results_["repeats"] = manifest.repeats;
    results_["prices"] = Json::object();
    results_["missing"] = 0;
    results_["folder"] = store.folder().string();
    for (const char* list : {"headline", "preamble", "warnings", "unused_constants", "notes",
                             "points", "summary", "failures"}) {
        results_[list] = Json::array();
    }
}

Json Collector::collect(const RowFilter& wanted, const RowSink& sink) && {
    std::size_t index = 0;
    for (const Manifest::Point& point : manifest_->points) {
        std::vector<Json> figures;
        std::vector<std::size_t> rows;
        for (std::uint64_t repeat = 0; repeat < manifest_->repeats; ++repeat) {
            if (auto row = wanted(index++) ? read_row(point, repeat) : std::nullopt) {
                sink(*row);
                figures.push_back((*row)["figures"]);
                rows.push_back(results_["points"].size());
                keep(*std::move(row));
            }
        }
        if (!rows.empty()) {
            results_["summary"].push_back(
                {{"swept", point.swept}, {"points", rows}, {"figures", pooled_figures(figures)}});
        }
    }
    results_["missing"] = missing_;
    for (const auto& [name, was_read] : overrides_read_) {
        if (!was_read && results_["points"].size() == manifest_->rows()) {
            results_["unused_constants"].push_back(name);
        }
    }
    return std::move(results_);
}

std::optional<Json> Collector::read_row(const Manifest::Point& point, std::uint64_t repeat) {
    const std::string name = point_name(point.identity, repeat);
    if (std::optional<Json> record = store_->record(name)) {
        Json& row = (*record)["row"];
        row["point"] = name;
        row["repeat"] = repeat;
        row["swept"] = point.swept;
        note_legend(*record);
        note_messages(row);
        return std::optional<Json>(std::in_place, std::move(row));
    }
    if (const std::optional<Failure> failure = store_->failure(name)) {
        results_["failures"].push_back({{"swept", point.swept},
                                        {"repeat", repeat},
                                        {"error", failure->error},
                                        {"is_input_error", failure->is_input_error}});
    } else {
        ++missing_;
    }
    return {};
}

void Collector::note_legend(const Json& record) {
    const Json& legend = record.at("legend");
    for (const char* section : {"units", "meanings", "prices"}) {
        Json& known = results_[section];
        for (const auto& [name, description] : legend.at(section).items()) {
            if (!known.contains(name)) {
                known[name] = description;
            }
        }
    }
    for (const auto& [name, unused] : legend.at("headline").items()) {
        if (messages_.insert("headline" + name).second) {
            results_["headline"].push_back(name);
        }
    }
    for (const auto& [name, was_read] : record.at("overrides_read").items()) {
        overrides_read_[name] |= was_read.get<bool>();
    }
}

void Collector::note_messages(const Json& row) {
    constexpr std::size_t max_messages = 100;
    for (const char* kind : {"preamble", "warnings"}) {
        for (const Json& line : row.at(kind)) {
            if (results_[kind].size() < max_messages &&
                messages_.insert(kind + line.get<std::string>()).second) {
                results_[kind].push_back(line);
            }
        }
    }
}

void Collector::keep(Json row) {
    Json& rows = results_["points"];
    if (manifest_->rows() <= max_detailed_rows || rows.empty()) {
        rows.push_back(std::move(row));
        return;
    }
    Json brief = Json::object();
    for (const char* key : {"point", "repeat", "workload", "swept", "figures"}) {
        brief[key] = row[key];
    }
    rows.push_back(std::move(brief));
}

}  // namespace coinsim
