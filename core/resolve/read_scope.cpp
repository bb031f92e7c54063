#include <coinsim/core/error.hpp>
#include <coinsim/core/parameter_value.hpp>
#include <coinsim/core/resolve/read_scope.hpp>
#include <coinsim/core/spelling.hpp>

namespace coinsim {
namespace {

class ScopeReader {
public:
    ScopeReader(Settings& settings, std::set<std::string>& used)
        : settings_(settings), used_(used) {}

    /// A selector appends its model's parameters, and the loop then reaches them.
    void read(KeyScope& scope) {
        for (const Parameter& parameter : scope.parameters.all()) {
            const std::string key = dotted(scope.key, parameter.name);
            const Json* given = settings_.find(key);
            if (parameter.type == Parameter::Type::group) {
                read_group(scope, parameter, key);
            } else if (parameter.type == Parameter::Type::model_set) {
                read_model_set(scope, parameter, key);
            } else if (parameter.type == Parameter::Type::selector) {
                read_selector(scope, parameter, key);
            } else if (given != nullptr && parameter.type != Parameter::Type::remark) {
                assign(parameter, *given, key, settings_.origin(key));
            }
        }
    }

private:
    void read_group(KeyScope& scope, const Parameter& parameter, const std::string& key) {
        KeyScope& group = scope.members[&parameter].emplace_back(KeyScope{key});
        parameter.declare_members(group.parameters);
        const bool takes_file = parameter.accepts_file || declares(group.parameters, "file");
        if (const Json* given = settings_.find(key); given && given->is_string() && takes_file) {
            settings_.set(dotted(key, "file"), *given, settings_.origin(key));
        }
        require_object(parameter, key);
        if (parameter.accepts_file) {
            include_file(group);
        }
        read(group);
    }

    void include_file(KeyScope& group) {
        const std::string file_key = dotted(group.key, "file");
        if (const Json* given = settings_.find(file_key)) {
            std::filesystem::path file;
            Parameters holder;
            assign(holder.add("file", file, ""), *given, file_key, settings_.origin(file_key));
            settings_.set_defaults(group.key, read_json_object(file), Origin::of_file(file));
            used_.insert(file_key);
            group.includes_file = true;
        }
    }

    void read_selector(KeyScope& scope, const Parameter& parameter, const std::string& key) {
        const Json* given = settings_.find(key);
        if (given == nullptr && parameter.is_required) {
            scope.refuse_missing(parameter, settings_);
        }
        const Json name = given != nullptr ? *given : current_value(parameter);
        if (!name.is_string()) {
            refuse(parameter, name, key, settings_.origin(key));
        }
        scope.selected[&parameter] = name;
        parameter.choose(find_model(parameter, name, key)).declare(scope.parameters);
    }

    /// Null switches a model off.
    void read_model_set(KeyScope& scope, const Parameter& parameter, const std::string& key) {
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
            used_.insert(model_key);
            if (!keys.is_null()) {
                KeyScope& member = scope.members[&parameter].emplace_back(KeyScope{model_key});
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

    Settings& settings_;
    std::set<std::string>& used_;
};

}  // namespace

void read_scope(KeyScope& scope, Settings& settings, std::set<std::string>& used) {
    ScopeReader(settings, used).read(scope);
}

}  // namespace coinsim
