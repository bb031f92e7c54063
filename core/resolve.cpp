#include <algorithm>
#include <list>

#include <coinsim/core/error.hpp>
#include <coinsim/core/parameter_value.hpp>
#include <coinsim/core/resolve.hpp>
#include <coinsim/core/spelling.hpp>

namespace coinsim {
namespace {

using ParameterType = Parameter::Type;

/// One JSON object: its declarations, and the objects inside it.
struct Scope {
    std::string key;
    Parameters parameters;
    std::map<const Parameter*, std::list<Scope>> members;
    std::map<const Parameter*, std::string> selected;
};

std::vector<std::string> names_in(const Parameters& parameters) {
    std::vector<std::string> names;
    for (const Parameter& parameter : parameters.all()) {
        names.push_back(parameter.name);
    }
    return names;
}

/// Why `name` is no key of `scope`: it is another model's, or it is misspelt.
std::string why_undeclared(const Scope& scope, const std::string& name) {
    for (const auto& [selector, chosen] : scope.selected) {
        for (const RegistryEntry* entry : registered(selector->model_kind)) {
            Parameters others;
            const std::shared_ptr<Model> model = entry->create();
            model->declare(others);
            if (std::ranges::count(names_in(others), name) > 0) {
                return fmt::format(
                    "is not used by the {} \"{}\", but \"{}\" has it. Change {} or "
                    "remove the key.",
                    entry->kind, chosen, entry->name, dotted(scope.key, selector->name));
            }
        }
    }
    return "is an unknown key here. " + suggest(name, names_in(scope.parameters));
}

class Resolver {
public:
    explicit Resolver(Settings settings) : settings_(std::move(settings)) {}

    Resolution run(const std::function<void(Parameters&)>& declare) {
        Scope top;
        declare(top.parameters);
        read(top);
        record(top, resolution_.resolved);
        run_steps(top);
        return std::move(resolution_);
    }

private:
    /// A selector appends its model's parameters, and the loop then reaches them.
    void read(Scope& scope) {
        for (const Parameter& parameter : scope.parameters.all()) {
            const std::string key = dotted(scope.key, parameter.name);
            const Json* given = settings_.find(key);
            if (parameter.type == ParameterType::group) {
                read_group(scope, parameter, key);
            } else if (parameter.type == ParameterType::model_set) {
                read_model_set(scope, parameter, key);
            } else if (parameter.type == ParameterType::selector) {
                read_selector(scope, parameter, key);
            } else if (given != nullptr && parameter.type != ParameterType::remark) {
                assign(parameter, *given, key, settings_.origin(key));
            }
        }
    }

    void read_group(Scope& scope, const Parameter& parameter, const std::string& key) {
        Scope& group = scope.members[&parameter].emplace_back(Scope{key});
        parameter.declare_members(group.parameters);
        const bool takes_file =
            parameter.accepts_file || std::ranges::count(names_in(group.parameters), "file") > 0;
        if (const Json* given = settings_.find(key); given && given->is_string() && takes_file) {
            settings_.set(dotted(key, "file"), *given, settings_.origin(key));
        }
        require_object(parameter, key);
        if (parameter.accepts_file) {
            include_file(key);
        }
        read(group);
    }

    void include_file(const std::string& key) {
        const std::string file_key = dotted(key, "file");
        if (const Json* given = settings_.find(file_key)) {
            std::filesystem::path file;
            Parameters holder;
            assign(holder.add("file", file, ""), *given, file_key, settings_.origin(file_key));
            settings_.set_defaults(key, read_json_object(file), Origin::of_file(file));
            resolution_.used.insert(file_key);
        }
    }

    void read_selector(Scope& scope, const Parameter& parameter, const std::string& key) {
        const Json* given = settings_.find(key);
        if (given == nullptr && parameter.is_required) {
            refuse_missing(scope, parameter);
        }
        const Json name = given != nullptr ? *given : current_value(parameter);
        if (!name.is_string()) {
            refuse(parameter, name, key, settings_.origin(key));
        }
        scope.selected[&parameter] = name;
        parameter.choose(find_model(parameter, name, key)).declare(scope.parameters);
    }

    /// Null switches a model off.
    void read_model_set(Scope& scope, const Parameter& parameter, const std::string& key) {
        require_object(parameter, key);
        const Json* given = settings_.find(key);
        std::map<std::string, Json> models;  // By name: the order in the file has no meaning.
        if (given != nullptr && given->is_object()) {
            given->get_to(models);
        }
        for (const auto& [name, keys] : models) {
            const std::string model_key = dotted(key, name);
            const RegistryEntry& entry = find_model(parameter, name, model_key);
            require_object(parameter, model_key);
            resolution_.used.insert(model_key);
            if (!keys.is_null()) {
                Scope& member = scope.members[&parameter].emplace_back(Scope{model_key});
                parameter.choose(entry).declare(member.parameters);
                read(member);
            }
        }
    }

    const RegistryEntry& find_model(const Parameter& parameter, const std::string& name,
                                    const std::string& key) const {
        std::vector<std::string> names;
        for (const RegistryEntry* entry : registered(parameter.model_kind)) {
            if (entry->name == name) {
                return *entry;
            }
            names.push_back(entry->name);
        }
        throw InputError("{}: {}: there is no {} \"{}\". {}", settings_.origin(key).name, key,
                         parameter.model_kind, name, suggest(name, names));
    }

    void require_object(const Parameter& parameter, const std::string& key) const {
        const Json* given = settings_.find(key);
        if (given != nullptr && !given->is_object() && !given->is_null()) {
            refuse(parameter, *given, key, settings_.origin(key));
        }
    }

    [[noreturn]] void refuse_missing(const Scope& scope, const Parameter& parameter) const {
        std::string hint;
        for (const std::string& name : undeclared_names(scope)) {
            if (suggest(name, {&parameter.name, 1}).starts_with("Did")) {
                hint = fmt::format(" Is \"{}\" a misspelling of it?", name);
            }
        }
        throw InputError("{}: {} is missing. Give {}: {}.{}", settings_.origin(scope.key).name,
                         dotted(scope.key, parameter.name), accepted_values(parameter),
                         parameter.meaning, hint);
    }

    std::vector<std::string> undeclared_names(const Scope& scope) const {
        std::vector<std::string> names;
        const std::vector<std::string> declared = names_in(scope.parameters);
        if (const Json* given = settings_.find(scope.key)) {
            for (const auto& [name, value] : given->items()) {
                if (std::ranges::count(declared, name) == 0 &&
                    (name != "file" || !resolution_.used.contains(dotted(scope.key, name)))) {
                    names.push_back(name);
                }
            }
        }
        return names;
    }

    void record(const Scope& scope, Json& resolved) {
        resolved = Json::object();
        for (const Parameter& parameter : scope.parameters.all()) {
            const std::string key = dotted(scope.key, parameter.name);
            const bool is_given = settings_.find(key) != nullptr;
            if (parameter.applies && !parameter.applies()) {
                if (is_given) {
                    mark_unused(key, fmt::format("is not used: it applies only when {}.",
                                                 parameter.condition));
                }
            } else if (is_given || !parameter.is_required) {
                if (is_given) {
                    resolution_.used.insert(key);
                }
                record_value(scope, parameter, resolved);
            } else {
                refuse_missing(scope, parameter);
            }
        }
        for (const std::string& name : undeclared_names(scope)) {
            const bool has_dot = name.find('.') != std::string::npos;
            if (has_dot) {
                throw InputError(
                    "{}: \"{}\" is an unknown key. Write dotted keys as nested objects.",
                    settings_.origin(scope.key).name, dotted(scope.key, name));
            }
            mark_unused(dotted(scope.key, name), why_undeclared(scope, name));
        }
    }

    void record_value(const Scope& scope, const Parameter& parameter, Json& resolved) {
        const auto members = scope.members.find(&parameter);
        if (parameter.type == ParameterType::selector) {
            resolved[parameter.name] = scope.selected.at(&parameter);
        } else if (members != scope.members.end()) {
            for (const Scope& member : members->second) {
                const std::string below = member.key.substr(scope.key.size() + !scope.key.empty());
                record(member, resolved[pointer_to(below)]);
            }
        } else if (parameter.get) {
            resolved[parameter.name] = current_value(parameter);
            if (parameter.type == ParameterType::path) {
                resolution_.path_keys.push_back(dotted(scope.key, parameter.name));
            }
        }
    }

    void mark_unused(const std::string& key, const std::string& reason) {
        resolution_.unused[key] = fmt::format("{}: {} {}", settings_.origin(key).name, key, reason);
    }

    void run_steps(const Scope& scope) const {
        for (const Parameter& parameter : scope.parameters.all()) {
            const auto members = scope.members.find(&parameter);
            if (members != scope.members.end() && (!parameter.applies || parameter.applies())) {
                for (const Scope& member : members->second) {
                    run_steps(member);
                }
            }
        }
        try {
            for (const auto& step : scope.parameters.steps()) {
                step();
            }
        } catch (const InputError& error) {
            throw InputError("{}: {}", settings_.origin(scope.key).name, error.what());
        }
    }

    Settings settings_;
    Resolution resolution_;
};

}  // namespace

void Resolution::require_all_used() const {
    if (!unused.empty()) {
        throw InputError("{}", unused.begin()->second);
    }
}

Resolution resolve(const std::function<void(Parameters&)>& declare, Settings settings) {
    return Resolver(std::move(settings)).run(declare);
}

}  // namespace coinsim
