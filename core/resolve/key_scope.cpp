#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/core/resolve/key_scope.hpp>
#include <coinsim/core/spelling.hpp>

namespace coinsim {

std::vector<std::string> KeyScope::undeclared_names(const Settings& settings) const {
    std::vector<std::string> names;
    if (const Json* given = settings.find(key)) {
        for (const auto& [name, value] : given->items()) {
            if (!declares(parameters, name) && !(includes_file && name == "file")) {
                names.push_back(name);
            }
        }
    }
    return names;
}

std::string KeyScope::why_undeclared(const std::string& name) const {
    for (const auto& [selector, chosen] : selected) {
        for (const RegistryEntry* entry : registered(selector->model_kind)) {
            Parameters others;
            const std::shared_ptr<Model> model = entry->create();
            model->declare(others);
            if (declares(others, name)) {
                return fmt::format(
                    "is not used by the {} \"{}\", but \"{}\" has it. Change {} or remove the key.",
                    entry->kind, chosen, entry->name, dotted(key, selector->name));
            }
        }
    }
    std::vector<std::string> names;
    for (const Parameter& parameter : parameters.all()) {
        names.push_back(parameter.name);
    }
    return "is an unknown key here. " + suggest(name, names);
}

void KeyScope::refuse_missing(const Parameter& parameter, const Settings& settings) const {
    std::string hint;
    for (const std::string& name : undeclared_names(settings)) {
        if (may_misspell(name, parameter.name)) {
            hint = fmt::format(" Is \"{}\" a misspelling of it?", name);
        }
    }
    throw InputError("{}: {} is missing. Give {}: {}.{}", settings.origin(key).name,
                     dotted(key, parameter.name), accepted_values(parameter), parameter.meaning,
                     hint);
}

bool declares(const Parameters& parameters, const std::string& name) {
    return std::ranges::count(parameters.all(), name, &Parameter::name) > 0;
}

}  // namespace coinsim
