#include <algorithm>

#include <coinsim/sim/reference/reference.hpp>

namespace coinsim {
namespace {

Json schema_of_type(const char* type) {
    return Json::object({{"type", type}});
}

Json number_schema(const Parameter& parameter) {
    Json schema = schema_of_type(parameter.type == Parameter::Type::integer ? "integer" : "number");
    if (const auto& lower = parameter.lower) {
        schema[lower->inclusive ? "minimum" : "exclusiveMinimum"] = lower->value;
    }
    if (const auto& upper = parameter.upper) {
        schema[upper->inclusive ? "maximum" : "exclusiveMaximum"] = upper->value;
    }
    return schema;
}

Json model_names(const std::string& kind) {
    Json names = Json::array();
    for (const RegistryEntry* model : registered(kind)) {
        names.push_back(model->name);
    }
    return names;
}

Json single_value_schema(const Parameter& parameter) {
    switch (parameter.type) {
        case Parameter::Type::flag:
            return schema_of_type("boolean");
        case Parameter::Type::integer:
        case Parameter::Type::number:
            return number_schema(parameter);
        case Parameter::Type::selector:
            return Json::object({{"enum", model_names(parameter.model_kind)}});
        case Parameter::Type::remark:
            return Json::object();
        default:
            return parameter.choices.empty() ? schema_of_type("string")
                                             : Json::object({{"enum", parameter.choices}});
    }
}

std::vector<Json> value_forms(const Parameter& parameter) {
    std::vector<Json> forms(1, single_value_schema(parameter));
    for (const auto& [word, value] : parameter.keywords) {
        forms.push_back(Json::object({{"const", word}}));
    }
    if (parameter.count == Parameter::Count::list) {
        forms.push_back({{"type", "array"}, {"items", Json::object({{"anyOf", forms}})}});
    }
    if (parameter.count != Parameter::Count::one) {
        forms.push_back(schema_of_type("null"));
    }
    return forms;
}

/// The schema of a dotted key. The objects above it are created, and admit no other keys.
Json& schema_at(Json& root, const std::string& key) {
    if (key.empty()) {
        return root;
    }
    const std::size_t dot = key.rfind('.');
    Json& parent = schema_at(root, dot == std::string::npos ? "" : key.substr(0, dot));
    parent["additionalProperties"] = false;
    const std::string name = key.substr(dot + 1);
    if (!parent.contains("type")) {
        parent["type"] = Json::array({"object", "null"});
    }
    if (name == "file" && parent["type"].size() == 2) {
        parent["type"].push_back("string");
    }
    return parent["properties"][name];
}

/// Models that share a key each add their forms, since a sweep may switch between the models.
void add_to_schema(Json& root, const KeyEntry& entry) {
    const Parameter& parameter = entry.parameter;
    Json& schema = schema_at(root, entry.key);
    if (schema.is_null()) {
        schema["description"] = parameter.meaning;
        if (!entry.default_value.is_null()) {
            schema["default"] = entry.default_value;
        }
    }
    if (parameter.type == Parameter::Type::model_set) {
        for (const RegistryEntry* model : registered(parameter.model_kind)) {
            schema_at(root, dotted(entry.key, model->name))["description"] = model->summary;
        }
    } else if (parameter.type != Parameter::Type::group) {
        Json& known = schema["anyOf"];
        for (const Json& form : value_forms(parameter)) {
            if (std::find(known.begin(), known.end(), form) == known.end()) {
                known.push_back(form);
            }
        }
    } else if (parameter.accepts_file) {
        schema_at(root, dotted(entry.key, "file")) = schema_of_type("string");
    }
}

}  // namespace

Json study_schema(const Catalogue& catalogue) {
    Json root = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", "coinsim study"},
                 {"type", "object"}};
    Json sweepable = Json::object();
    for (const KeyEntry& entry : catalogue.keys()) {
        add_to_schema(root, entry);
        if (entry.key.find('.') != std::string::npos) {
            sweepable[entry.key] = Json::object({{"$ref", "#/definitions/values"}});
        }
    }
    root["definitions"] = {
        {"values", Json::object({{"type", Json::array({"array", "object"})}})},
        {"keys",
         {{"type", Json::array({"object", "null"})}, {"properties", std::move(sweepable)}}}};
    for (const char* key : {"sweep", "relax"}) {
        schema_at(root, key)["anyOf"][0] = Json::object({{"$ref", "#/definitions/keys"}});
    }
    return root;
}

}  // namespace coinsim
