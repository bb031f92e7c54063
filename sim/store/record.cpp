#include <cmath>

#include <coinsim/core/npy.hpp>
#include <coinsim/sim/store/csv.hpp>
#include <coinsim/sim/store/record.hpp>

namespace coinsim {
namespace {

Json cell_value(double value) {
    return std::isfinite(value) ? Json(value) : Json();
}

Json cell_value(const std::string& text) {
    return text;
}

Json column_values(const Table::Column& column) {
    Json cells = Json::array();
    std::visit(
        [&](const auto& values) {
            for (const auto& value : values) {
                cells.push_back(cell_value(value));
            }
        },
        column.values);
    return cells;
}

std::string table_csv(const Table& table) {
    std::vector<std::vector<Json>> rows(1);
    for (const Table::Column& column : table.columns) {
        const Json cells = column_values(column);
        rows.resize(cells.size() + 1);
        rows[0].emplace_back(column.name);
        for (std::size_t row = 0; row < cells.size(); ++row) {
            rows[row + 1].push_back(cells[row]);
        }
    }
    std::string text;
    for (const std::vector<Json>& row : rows) {
        text += csv_line(row);
    }
    return text;
}

/// Braces would copy every value twice, and a large sweep makes many of these.
Json object_of(std::initializer_list<const char*> names) {
    Json object = Json::object();
    auto& members = object.get_ref<Json::object_t&>();
    members.reserve(names.size());
    for (const char* name : names) {
        members.emplace_back(name, nullptr);
    }
    return object;
}

/// Adds the lines' prices to `prices`.
Json ledger_json(const std::vector<LedgerLine>& lines, Json& prices) {
    Json entries = Json::array();
    for (const LedgerLine& line : lines) {
        const Price& price = line.price;
        const std::string status = name_of(price.evidence);
        entries.push_back({{"component", line.component},
                           {"event", line.event},
                           {"count", line.count},
                           {"price", price.name},
                           {"price_value", price.value},
                           {"status", status},
                           {"total", line.total()}});
        if (!prices.contains(price.name)) {
            prices[price.name] = {{"value", price.value},
                                  {"status", status},
                                  {"node", price.node},
                                  {"scope", price.scope},
                                  {"source", price.source}};
        }
    }
    return entries;
}

void add_tables(Json& row, const Outcome& outcome) {
    row["tables"] = row["table_units"] = Json::object();
    for (const auto& [name, table] : outcome.tables) {
        for (const Table::Column& column : table.columns) {
            row["tables"][name][column.name] = column_values(column);
            row["table_units"][name][column.name] = column.unit;
        }
    }
}

/// Leaves out the many constants that the study does not override.
Json resolved_keys(const Design& design) {
    Json resolved = design.resolution.resolved;
    Json overridden = Json::object();
    for (const auto& [name, value] : resolved["hardware"]["technology"].items()) {
        if (!value.is_null()) {
            overridden[name] = value;
        }
    }
    resolved["hardware"]["technology"] = std::move(overridden);
    return resolved;
}

}  // namespace

Json point_record(const Design& design, const Outcome& outcome) {
    Json record = object_of({"row", "legend", "overrides_read", "files"});
    Json& row = record["row"] =
        object_of({"point", "repeat", "workload", "swept", "resolved", "figures", "energy", "area",
                   "baselines", "tables", "table_units", "preamble", "warnings"});
    Json& legend = record["legend"] = object_of({"units", "meanings", "headline", "prices"});
    row["workload"] = design.experiment.workload.entry->name;
    row["resolved"] = resolved_keys(design);
    row["figures"] = row["baselines"] = Json::object();
    for (const Figure& figure : outcome.figures) {
        row["figures"][figure.name] = figure.value ? cell_value(*figure.value) : Json();
        legend["units"][figure.name] = figure.unit;
        legend["meanings"][figure.name] = figure.meaning;
        if (figure.headline) {
            legend["headline"][figure.name] = true;
        }
    }
    row["energy"] = ledger_json(outcome.energy, legend["prices"]);
    row["area"] = ledger_json(outcome.area, legend["prices"]);
    for (const auto& [name, lines] : outcome.baselines) {
        row["baselines"][name] = ledger_json(lines, legend["prices"]);
    }
    add_tables(row, outcome);
    row["preamble"] = outcome.preamble;
    row["warnings"] = outcome.warnings;
    record["overrides_read"] = design.experiment.hardware.technology.overrides_read();
    return record;
}

std::map<std::string, std::string> point_files(Outcome outcome) {
    std::map<std::string, std::string> files = std::move(outcome.files);
    for (const auto& [name, array] : outcome.arrays) {
        files[name + ".npy"] = to_npy(array);
    }
    for (const auto& [name, table] : outcome.tables) {
        if (table.saved_as_csv) {
            files[name + ".csv"] = table_csv(table);
        }
    }
    return files;
}

void OverrideUse::add(const Json& record) {
    for (const auto& [name, was_read] : record.at("overrides_read").items()) {
        was_read_[name] |= was_read.get<bool>();
    }
}

std::vector<std::string> OverrideUse::unread() const {
    std::vector<std::string> names;
    for (const auto& [name, was_read] : was_read_) {
        if (!was_read) {
            names.push_back(name);
        }
    }
    return names;
}

}  // namespace coinsim
