#include <coinsim/core/error.hpp>
#include <coinsim/core/parameter_value.hpp>
#include <coinsim/core/resolve.hpp>
#include <coinsim/core/resolve/read_scope.hpp>

namespace coinsim {
namespace {

/// Notes each key's final value, and which of the given keys had an effect.
class KeyRecorder {
public:
    KeyRecorder(const Settings& settings, Resolution& resolution)
        : settings_(settings), resolution_(resolution) {}

    void record(const KeyScope& scope, Json& resolved) {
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
                scope.refuse_missing(parameter, settings_);
            }
        }
        for (const std::string& name : scope.undeclared_names(settings_)) {
            if (name.find('.') != std::string::npos) {
                throw InputError(
                    "{}: \"{}\" is an unknown key. Write dotted keys as nested objects.",
                    settings_.origin(scope.key).name, dotted(scope.key, name));
            }
            mark_unused(dotted(scope.key, name), scope.why_undeclared(name));
        }
    }

private:
    void record_value(const KeyScope& scope, const Parameter& parameter, Json& resolved) {
        const auto members = scope.members.find(&parameter);
        if (parameter.type == Parameter::Type::selector) {
            resolved[parameter.name] = scope.selected.at(&parameter);
        } else if (members != scope.members.end()) {
            for (const KeyScope& member : members->second) {
                const std::string below = member.key.substr(scope.key.size() + !scope.key.empty());
                record(member, resolved[pointer_to(below)]);
            }
        } else if (parameter.get) {
            resolved[parameter.name] = current_value(parameter);
            if (parameter.type == Parameter::Type::path) {
                resolution_.path_keys.push_back(dotted(scope.key, parameter.name));
            }
        }
    }

    void mark_unused(const std::string& key, const std::string& reason) {
        resolution_.unused[key] = fmt::format("{}: {} {}", settings_.origin(key).name, key, reason);
    }

    const Settings& settings_;
    Resolution& resolution_;
};

void run_steps(const KeyScope& scope, const Settings& settings) {
    for (const Parameter& parameter : scope.parameters.all()) {
        const auto members = scope.members.find(&parameter);
        if (members != scope.members.end() && (!parameter.applies || parameter.applies())) {
            for (const KeyScope& member : members->second) {
                run_steps(member, settings);
            }
        }
    }
    try {
        for (const auto& step : scope.parameters.steps()) {
            step();
        }
    } catch (const InputError& error) {
        throw InputError("{}: {}", settings.origin(scope.key).name, error.what());
    }
}

}  // namespace

void Resolution::require_all_used() const {
    if (!unused.empty()) {
        throw InputError("{}", unused.begin()->second);
    }
}

Resolution resolve(const std::function<void(Parameters&)>& declare, Settings settings) {
    Resolution resolution;
    KeyScope top;
    declare(top.parameters);
    read_scope(top, settings, resolution.used);
    KeyRecorder(settings, resolution).record(top, resolution.resolved);
    run_steps(top, settings);
    return resolution;
}

}  // namespace coinsim
