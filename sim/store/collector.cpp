#include <set>

#include <coinsim/sim/store/collector.hpp>
#include <coinsim/sim/store/pooling.hpp>
#include <coinsim/sim/store/record.hpp>
#include <coinsim/sim/study/identity.hpp>

namespace coinsim {
namespace {

class Collector {
public:
    Collector(const Store& store, const Manifest& manifest, const Collection& collection)
        : store_(&store), manifest_(&manifest), collection_(&collection), results_(manifest.head) {
        // An object copies its members as it grows, so all are added while they are small.
        results_.update({{"repeats", manifest.repeats},
                         {"prices", Json::object()},
                         {"finished_points", 0},
                         {"missing", 0},
                         {"folder", store.folder().string()}});
        for (const char* list : {"headline", "preamble", "warnings", "unused_constants", "notes",
                                 "points", "summary", "failures"}) {
            results_[list] = Json::array();
        }
    }

    Json collect() && {
        for (std::size_t point = 0; point < manifest_->points.size(); ++point) {
            add_point(point);
        }
        results_["finished_points"] = finished_points_;
        results_["missing"] = missing_rows_;
        if (finished_rows_ == manifest_->rows()) {
            results_["unused_constants"] = overrides_.unread();
        }
        return std::move(results_);
    }

private:
    void add_point(std::size_t index) {
        const Manifest::Point& point = manifest_->points[index];
        const bool is_kept = finished_rows_ < collection_->kept_rows;
        std::vector<Json> figures;
        std::vector<std::size_t> rows;
        for (std::uint64_t repeat = 0; repeat < manifest_->repeats; ++repeat) {
            const bool is_wanted = collection_->wanted(index * manifest_->repeats + repeat);
            if (const auto row = is_wanted ? read_row(point, repeat) : std::nullopt) {
                add_row(*row, is_kept);
                figures.push_back(row->at("figures"));
                rows.push_back(finished_rows_++);
            }
        }
        if (!rows.empty()) {
            Json entry = {
                {"swept", point.swept}, {"points", rows}, {"figures", pooled_figures(figures)}};
            collection_->add_summary(entry);
            ++finished_points_;
            if (is_kept) {
                results_["summary"].push_back(std::move(entry));
            }
        }
    }

    void add_row(const Json& row, bool is_kept) {
        const bool is_detailed = manifest_->rows() <= max_detailed_rows || finished_rows_ == 0;
        Json brief = is_detailed ? row : brief_row(row);
        collection_->add_row(row, brief);
        if (is_kept) {
            results_["points"].push_back(std::move(brief));
        }
    }

    /// Empty if the row failed or has not run.
    std::optional<Json> read_row(const Manifest::Point& point, std::uint64_t repeat) {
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
            results_["failures"].push_back(failure->entry(point.swept, repeat));
        } else {
            ++missing_rows_;
        }
        return {};
    }

    void note_legend(const Json& record) {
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
        overrides_.add(record);
    }

    void note_messages(const Json& row) {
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

    const Store* store_;
    const Manifest* manifest_;
    const Collection* collection_;
    Json results_;
    std::set<std::string> messages_;
    OverrideUse overrides_;
    std::size_t finished_points_ = 0;
    std::size_t finished_rows_ = 0;
    std::size_t missing_rows_ = 0;
};

}  // namespace

Json collect_results(const Store& store, const Manifest& manifest, const Collection& collection) {
    return Collector(store, manifest, collection).collect();
}

Json brief_row(const Json& row) {
    Json brief = Json::object();
    for (const char* key : {"point", "repeat", "workload", "swept", "figures"}) {
        brief[key] = row.value(key, Json());
    }
    return brief;
}

}  // namespace coinsim
