#include <filesystem>
#include <set>
#include <string_view>

#include <nlohmann/json.hpp>

#include <coinsim/core/files.hpp>
#include <coinsim/sim/report/report.hpp>

namespace coinsim {
namespace {

void append_element(std::string& page, std::string_view opening, std::string_view contents,
                    std::string_view closing = "</script>\n") {
    page.append(opening).append(contents).append(closing);
}

/// Without a "<", no name that a user chose can end the element that holds it.
void append_results(std::string& page, const Json& results) {
    const std::string text = results.dump(-1, ' ', false, Json::error_handler_t::replace);
    page += R"(<script type="application/json" class="results">)";
    std::size_t done = 0;
    for (auto at = text.find('<'); at != std::string::npos; at = text.find('<', done)) {
        page.append(text, done, at - done).append("\\u003c");
        done = at + 1;
    }
    page.append(text, done).append("</script>\n");
}

void append_scripts(std::string& page, std::string_view opening,
                    const std::filesystem::path& folder) {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
    for (const auto& file : files) {
        if (file.extension() == ".js") {
            append_element(page, opening, read_file(file));
        }
    }
}

}  // namespace

std::string render_report(const std::vector<Json>& results) {
    const std::filesystem::path web = resource_path("report");
    std::string page = read_file(web / "page.html");
    append_element(page, "<style>", read_file(web / "style.css"), "</style>\n");
    for (const Json& folder : results) {
        append_results(page, folder);
    }
    // The toolkit's names are global. A section is a module, so its names are its own.
    append_scripts(page, "<script>", web / "toolkit");
    append_scripts(page, R"(<script type="module">)", web / "sections");
    append_element(page, R"(<script type="module">)", read_file(web / "main.js"));

    const std::string plotly = read_file(resource_path("plotly.js"));
    page.reserve(page.size() + plotly.size() + 64);  // Growing twice would copy 9 MB.
    append_element(page, "<script>", plotly);
    return page;
}

}  // namespace coinsim
