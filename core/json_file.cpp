#include <set>
#include <vector>

#include <nlohmann/json.hpp>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/json_file.hpp>

namespace coinsim {

Json parse_json(std::string_view text, std::string_view source) {
    constexpr int max_depth = 64;
    constexpr std::size_t max_keys = 4096;
    std::vector<std::set<std::string>> open_objects;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > max_depth) {
            throw InputError("{}: nested more than {} levels deep", source, max_depth);
        }
        if (event == Json::parse_event_t::object_start) {
            open_objects.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            open_objects.pop_back();
        } else if (event == Json::parse_event_t::key) {
            if (!open_objects.back().insert(parsed.get<std::string>()).second) {
                throw InputError("{}: the key {} appears twice. Keep one.", source, parsed.dump());
            }
            if (open_objects.back().size() > max_keys) {
                throw InputError("{}: an object has more than {} keys", source, max_keys);
            }
        }
        return true;
    };
    try {
        return Json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw InputError("{}: not valid JSON: {}", source, message.substr(message.find(']') + 2));
    }
}

Json read_json_object(const std::filesystem::path& file) {
    Json object = parse_json(read_file(file, 16 << 20), file.string());
    if (!object.is_object()) {
        throw InputError("{}: expected an object, {{...}}, but found a JSON {}", file.string(),
                         object.type_name());
    }
    return object;
}

}  // namespace coinsim
