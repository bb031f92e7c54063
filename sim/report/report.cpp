#include <filesystem>
#include <fstream>
#include <functional>
#include <list>
#include <set>
#include <sstream>
#include <string_view>

#include <nlohmann/json.hpp>

#include <coinsim/core/files.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/report/report.hpp>

namespace coinsim {
namespace {

/// Calls `write` with the stream's contents, a part at a time.
void copy_in_parts(std::istream& source, const std::function<void(std::string_view)>& write) {
    std::string part(1 << 16, '\0');
    while (source.read(part.data(), std::ssize(part)).gcount() > 0) {
        write({part.data(), static_cast<std::size_t>(source.gcount())});
    }
}

void append_element(std::ostream& page, std::string_view opening, const std::filesystem::path& file,
                    std::string_view closing = "</script>\n") {
    std::ifstream source(file, std::ios::binary);
    if (!source) {
        throw std::runtime_error("the installation lacks " + file.string());
    }
    page << opening;
    copy_in_parts(source, [&](std::string_view part) { page << part; });
    page << closing;
}

/// Without a "<", no name that a user chose can end the element that holds it.
void append_results(std::ostream& page, std::istream& results) {
    page << R"(<script type="application/json" class="results">)";
    copy_in_parts(results, [&](std::string_view part) {
        for (auto at = part.find('<'); at != std::string_view::npos; at = part.find('<')) {
            page << part.substr(0, at) << "\\u003c";
            part.remove_prefix(at + 1);
        }
        page << part;
    });
    page << "</script>\n";
}

void append_scripts(std::ostream& page, std::string_view opening,
                    const std::filesystem::path& folder) {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
    for (const auto& file : files) {
        if (file.extension() == ".js") {
            append_element(page, opening, file);
        }
    }
}

}  // namespace

void stream_report(std::ostream& page, const std::vector<std::istream*>& results) {
    const std::filesystem::path web = resource_path("report");
    append_element(page, "", web / "page.html", "");
    append_element(page, "<style>", web / "style.css", "</style>\n");
    for (std::istream* folder : results) {
        append_results(page, *folder);
    }
    // The toolkit's names are global. A section is a module, so its names are its own.
    append_scripts(page, "<script>", web / "toolkit");
    append_scripts(page, R"(<script type="module">)", web / "sections");
    append_element(page, R"(<script type="module">)", web / "main.js");
    append_element(page, "<script>", resource_path("plotly.js"));
}

void write_report(const std::filesystem::path& file, const std::vector<Json>& results) {
    std::list<std::istringstream> texts;
    std::vector<std::istream*> streams;
    streams.reserve(results.size());
    for (const Json& folder : results) {
        streams.push_back(&texts.emplace_back(json_text(folder)));
    }
    std::ostringstream page;
    stream_report(page, streams);
    write_file(file, std::move(page).str());
}

}  // namespace coinsim
