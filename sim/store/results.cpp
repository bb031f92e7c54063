#include <algorithm>
#include <fstream>

#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/report/report.hpp>
#include <coinsim/sim/store/csv.hpp>
#include <coinsim/sim/store/draft_file.hpp>
#include <coinsim/sim/store/results.hpp>

namespace coinsim {
namespace {

/// Writes results.json with one row on each line.
class JsonWriter {
public:
    JsonWriter(const Store& store, const char* name) : file_(store, name), summary_(store, name) {
        file_.stream << "{\n\"format\": 1,\n\"points\": [";
    }

    void add_row(const Json& row) {
        file_.stream << std::exchange(row_break_, ",\n") << json_text(row);
    }
    void add_summary(const Json& entry) {
        summary_.stream << std::exchange(summary_break_, ",\n") << json_text(entry);
    }

    /// Takes everything but the rows and the summary from `results`.
    DraftFile& finish(const Json& results) {
        file_.stream << "\n],\n\"summary\": [";
        std::ifstream summary = summary_.read();
        for (std::string line; std::getline(summary, line);) {
            file_.stream << line << '\n';
        }
        file_.stream << ']';
        for (const auto& [key, value] : results.items()) {
            if (key != "format" && key != "points" && key != "summary" && key != "notes" &&
                key != "folder") {
                file_.stream << ",\n\"" << key << "\": " << json_text(value);
            }
        }
        file_.stream << "\n}\n";
        return file_;
    }

private:
    DraftFile file_;
    DraftFile summary_;
    const char* row_break_ = "\n";
    const char* summary_break_ = "\n";
};

/// Writes results.csv. A late row may bring a new figure, so lines wait in a draft for the header.
class CsvWriter {
public:
    explicit CsvWriter(const Store& store)
        : file_(store, "results.csv"), lines_(store, "results.csv") {}

    void add_row(const Json& row) {
        std::vector<Json> cells{row.at("point"), row.at("repeat")};
        cells.insert(cells.end(), row.at("swept").begin(), row.at("swept").end());
        const std::size_t first_figure = cells.size();
        for (const auto& [name, value] : row.at("figures").items()) {
            const auto column =
                static_cast<std::size_t>(std::ranges::find(figures_, name) - figures_.begin());
            if (column == figures_.size()) {
                figures_.push_back(name);
            }
            cells.resize(first_figure + figures_.size());
            cells[first_figure + column] = value;
        }
        const std::string line = csv_line(cells);
        lines_.stream << cells.size() << ' ' << line.size() << '\n' << line;
    }

    DraftFile& finish(const Json& swept) {
        std::vector<Json> header{"point", "repeat"};
        header.insert(header.end(), swept.begin(), swept.end());
        header.insert(header.end(), figures_.begin(), figures_.end());
        file_.stream << csv_line(header);
        std::ifstream lines = lines_.read();
        std::string line;
        for (std::size_t cells = 0, length = 0; lines >> cells >> length;) {
            line.resize(length - 1);
            lines.ignore().read(line.data(), std::ssize(line));
            file_.stream << line << std::string(header.size() - cells, ',') << '\n';
        }
        return file_;
    }

private:
    DraftFile file_;
    DraftFile lines_;
    std::vector<std::string> figures_;
};

}  // namespace

Json publish_results(const Store& store, const Manifest& manifest, std::size_t kept_rows) {
    JsonWriter whole(store, "results.json");
    JsonWriter brief(store, "report.html");
    CsvWriter csv(store);
    const auto add_row = [&](const Json& row, const Json& brief_row) {
        whole.add_row(row);
        brief.add_row(brief_row);
        csv.add_row(row);
    };
    const auto add_summary = [&](const Json& entry) {
        whole.add_summary(entry);
        brief.add_summary(entry);
    };
    Json results = collect_results(
        store, manifest, {.kept_rows = kept_rows, .add_row = add_row, .add_summary = add_summary});
    whole.finish(results).commit();
    csv.finish(results["swept"]).commit();
    DraftFile page(store, "report.html");
    std::ifstream page_data = brief.finish(results).read();
    stream_report(page.stream, {&page_data});
    page.commit();
    return results;
}

}  // namespace coinsim
