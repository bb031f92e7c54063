#include <algorithm>
#include <set>

#include <coinsim/core/error.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/study/hash.hpp>
#include <coinsim/sim/study/identity.hpp>
#include <coinsim/sim/study/plugins.hpp>

namespace coinsim {

std::string Identities::of(const Study& study, const Design& design, InputCache& inputs) {
    Json keys = design.resolution.resolved;
    const std::vector<std::filesystem::path> files =
        design.experiment.workload->other_input_files(inputs);
    std::set<std::filesystem::path> beside_keys;
    for (const std::string& key : design.resolution.path_keys) {
        Json& paths = keys[pointer_to(key)];
        if (paths.is_string()) {
            beside_keys.insert(std::filesystem::path(paths.get<std::string>()).parent_path());
        }
        replace_with_hashes(paths, files);
    }
    std::string text = version() + json_text(keys) + plugin_hashes(study, design.experiment).dump();
    for (const auto& file : files) {
        // The name of a picture's folder is its label.
        const std::filesystem::path folder = file.parent_path();
        text += (beside_keys.contains(folder) ? "" : folder.filename().string()) + hash_of(file);
    }
    return hash_text(text).substr(0, 16);
}

/// A set of pictures is listed by its folders: thousands of keys would make every later step slow.
Json Identities::inputs() const {
    constexpr std::size_t most_listed = 256;
    std::map<std::filesystem::path, std::vector<std::string>> folders;
    for (const auto& [path, known] : known_) {
        folders[std::filesystem::path(path).parent_path()].push_back(path);
    }
    Json inputs = Json::object();
    for (const auto& [folder, paths] : folders) {
        const bool is_summarised = known_.size() > most_listed && paths.size() > 8;
        std::string hashes;
        for (const std::string& path : paths) {
            hashes += known_.at(path).hash;
            if (!is_summarised) {
                inputs[path] = known_.at(path).hash;
            }
        }
        if (is_summarised) {
            inputs[(folder / "").string()] = hash_text(hashes);
        }
    }
    return inputs;
}

const std::string& Identities::hash_of(const std::filesystem::path& path) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(path, missing);
    Known& known = known_[path.string()];
    if (known.hash.empty() || known.written != written) {
        known = {written, hash_file(path)};
    }
    return known.hash;
}

/// A relative path is the name of a data set, whose files the workload lists. A folder that holds
/// listed files may hold results too, so only those files count.
void Identities::replace_with_hashes(Json& paths,
                                     const std::vector<std::filesystem::path>& listed) {
    if (paths.is_array()) {
        for (Json& path : paths) {
            replace_with_hashes(path, listed);
        }
    } else if (paths.is_string()) {
        if (const std::filesystem::path path = paths.get<std::string>(); path.is_absolute()) {
            const auto is_inside = [folder =
                                        (path / "").string()](const std::filesystem::path& file) {
                return file.native().starts_with(folder);
            };
            paths = path.filename().string() + ':' +
                    (std::ranges::any_of(listed, is_inside) ? "" : hash_of(path));
        }
    }
}

Json Identities::plugin_hashes(const Study& study, const Experiment& experiment) {
    std::set<std::string> libraries(study.keys().plugins.begin(), study.keys().plugins.end());
    libraries.insert(experiment.workload.entry->plugin);
    for (const auto& model : experiment.device.models()) {
        libraries.insert(model.entry != nullptr ? model.entry->plugin : "");
    }
    libraries.erase("");
    std::set<std::string> hashes;
    for (const std::string& library : libraries) {
        hashes.insert(known_[library].hash = plugin_hash(library));
    }
    return hashes;
}

std::string point_name(const std::string& identity, std::uint64_t repeat) {
    return fmt::format("p{}-{}", identity, repeat);
}

}  // namespace coinsim
