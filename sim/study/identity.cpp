#include <set>

#include <coinsim/core/error.hpp>
#include <coinsim/sim/study/hash.hpp>
#include <coinsim/sim/study/identity.hpp>
#include <coinsim/sim/study/plugins.hpp>

namespace coinsim {

std::string Identities::of(const Study& study, const Design& design, InputCache& inputs) {
    Json keys = design.resolution.resolved;
    for (const std::string& key : design.resolution.path_keys) {
        replace_with_hashes(keys[pointer_to(key)]);
    }
    std::string text = version() + keys.dump(-1, ' ', false, Json::error_handler_t::replace) +
                       plugin_hashes(study, design.experiment).dump();
    for (const auto& file : design.experiment.workload->other_input_files(inputs)) {
        text += hash_of(file);
    }
    return hash_text(text).substr(0, 16);
}

Json Identities::inputs() const {
    Json inputs = Json::object();
    for (const auto& [path, known] : known_) {
        inputs[path] = known.hash;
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

/// A relative path is the name of a data set, whose files the workload lists.
void Identities::replace_with_hashes(Json& paths) {
    if (paths.is_array()) {
        for (Json& path : paths) {
            replace_with_hashes(path);
        }
    } else if (paths.is_string()) {
        if (const std::filesystem::path path = paths.get<std::string>(); path.is_absolute()) {
            paths = path.filename().string() + ':' + hash_of(path);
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
