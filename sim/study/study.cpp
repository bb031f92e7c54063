#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/sim/study/plugins.hpp>
#include <coinsim/sim/study/study.hpp>

namespace coinsim {
namespace {

/// Declares the names of another declarer's keys, so that they are known but not read.
template <class Declarer>
void mention_keys_of(Parameters& parameters) {
    Declarer other;
    Parameters declared;
    other.declare(declared);
    for (const Parameter& parameter : declared.all()) {
        parameters.remark(parameter.name, "");
    }
}

bool is_study_key(const std::string& key) {
    Parameters declared;
    mention_keys_of<StudyKeys>(declared);
    return std::ranges::count(declared.all(), key.substr(0, key.find('.')), &Parameter::name) > 0;
}

/// A random group's own "seed" and "points" are single numbers, and stay.
void remove_from_groups(Json& groups, const std::string& key) {
    if (groups.is_array()) {
        for (Json& group : groups) {
            remove_from_groups(group, key);
        }
    } else if (groups.contains(key) && groups[key].is_structured()) {
        groups.erase(key);
    }
}

/// Removes `key` from "sweep" or "relax", and from the groups in it.
void hold_still(Json& varied, const std::string& key) {
    varied.erase(key);
    for (const char* kind : {"together", "random"}) {
        if (varied.contains(kind)) {
            remove_from_groups(varied[kind], key);
        }
    }
}

Json packed_origin(const Origin& origin) {
    return Json::array({origin.name, origin.folder.string()});
}

Origin unpacked_origin(const Json& packed) {
    return {packed[0].get<std::string>(), packed[1].get<std::string>()};
}

}  // namespace

void StudyKeys::declare(Parameters& parameters) {
    parameters.remark("sweep", "Keys to vary, each with a list or a range of values");
    parameters.add("repeats", repeats, "How often each point runs, with a new chip and new flips")
        .at_least(1)
        .at_most(1e5);
    parameters.add("plugins", plugins, "Shared libraries that add models");
    parameters.add("name", name, "The title of the results; by default the file's name");
    parameters.remark("require", "For coinsim spec: figures, each with at_least or at_most");
    parameters.remark("relax", "For coinsim spec: keys to loosen, each as [strict, loose]");
    parameters.add("minimise", minimise, "For coinsim spec: the figure that picks among designs");
    parameters.add("format", format, "The version of the file's layout").at_least(1);
    parameters.remark("$schema", "Where an editor finds the JSON Schema");
}

Override Override::parse(const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
        throw InputError("--set {}: write KEY=VALUE, such as device.bias_bits=4.", assignment);
    }
    const std::string text = assignment.substr(equals + 1);
    const bool is_json = text.starts_with('{') || text.starts_with('[') || Json::accept(text);
    return {assignment.substr(0, equals),
            is_json ? parse_json(text, "--set " + assignment.substr(0, equals)) : Json(text),
            {"--set", std::filesystem::current_path()}};
}

Study::Study(Json given, Origin origin, std::vector<Override> overrides)
    : given_(std::move(given)),
      origin_(std::move(origin)),
      overrides_(std::move(overrides)),
      document_(given_, origin_),
      experiment_(Json::object(), origin_) {
    if (!given_.is_object()) {
        throw InputError("{}: a study is an object, not {}", origin_.name, given_.type_name());
    }
    for (const auto& [key, value] : given_.items()) {
        if (!is_study_key(key) && key.find('.') == std::string::npos) {
            experiment_.set(key, value, origin_);
        }
    }
    for (const Override& change : overrides_) {
        apply(change);
    }
    read_keys();
    for (const std::filesystem::path& plugin : keys_.plugins) {
        load_study_plugin(plugin);
    }
}

Study Study::from_file(const std::filesystem::path& file, std::vector<Override> overrides) {
    return {read_json_object(file), Origin::of_file(file), std::move(overrides)};
}

void Study::apply(const Override& change) {
    for (const std::string name : {"sweep", "relax"}) {
        Json varied = section(name);
        if (change.key.starts_with(name + ".")) {
            varied[change.key.substr(name.size() + 1)] = change.value;
            document_.set(name, varied, origin_);
            return;
        }
        if (!varied.empty()) {
            hold_still(varied, change.key);
            document_.set(name, varied, origin_);
        }
    }
    document_.set(change.key, change.value, change.origin);
    if (!is_study_key(change.key)) {
        experiment_.set(change.key, change.value, change.origin);
    }
}

void Study::read_keys() {
    keys_.name = std::filesystem::path(origin_.name).stem().string();
    const auto declare = [&](Parameters& parameters) {
        keys_.declare(parameters);
        mention_keys_of<Experiment>(parameters);
    };
    const Resolution resolution = resolve(declare, document_);
    if (keys_.format > 1) {
        throw InputError("{}: format is {}, but this coinsim reads format 1. Use a newer coinsim.",
                         origin_.name, keys_.format);
    }
    resolution.require_all_used();
}

Json Study::section(const std::string& name) const {
    const Json* given = document_.find(name);
    if (given == nullptr || given->is_null()) {
        return Json::object();
    }
    if (!given->is_object()) {
        throw InputError("{}: {} is {:.80}, but it must be an object, {{...}}.",
                         document_.origin(name).name, name, given->dump());
    }
    return *given;
}

const Origin& Study::origin_of_varied(const std::string& key) const {
    const auto change = std::ranges::find_if(overrides_, [&](const Override& candidate) {
        return candidate.key == "sweep" || candidate.key == "sweep." + key ||
               candidate.key == "relax." + key;
    });
    return change == overrides_.end() ? origin_ : change->origin;
}

Design Study::design(const Json& values) const {
    // A whole section is set before the keys in it, whether they are swept or overridden.
    std::multimap<std::string, std::pair<const Json*, const Origin*>> changes;
    for (const auto& [key, value] : values.items()) {
        if (!key.starts_with("workload.") && !key.starts_with("device.") && is_study_key(key)) {
            throw InputError("{}: {} belongs to the whole study, so it cannot vary.", origin_.name,
                             key);
        }
        changes.insert({key, {&value, &origin_of_varied(key)}});
        for (const Override& change : overrides_) {
            if (change.key.starts_with(key + ".")) {
                changes.insert({change.key, {&change.value, &change.origin}});
            }
        }
    }
    Settings settings = experiment_;
    for (const auto& [key, change] : changes) {
        settings.set(key, *change.first, *change.second);
    }
    Design design;
    design.resolution =
        resolve([&](Parameters& parameters) { design.experiment.declare(parameters); },
                std::move(settings));
    return design;
}

Json Study::packed() const {
    Json overrides = Json::array();
    for (const Override& change : overrides_) {
        overrides.push_back(Json::array({change.key, change.value, packed_origin(change.origin)}));
    }
    return Json::array({given_, packed_origin(origin_), overrides});
}

Study Study::unpack(const Json& packed) {
    std::vector<Override> overrides;
    for (const Json& change : packed[2]) {
        overrides.push_back({change[0].get<std::string>(), change[1], unpacked_origin(change[2])});
    }
    return {packed[0], unpacked_origin(packed[1]), std::move(overrides)};
}

}  // namespace coinsim
