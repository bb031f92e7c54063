#include <algorithm>
#include <array>

#include <coinsim/core/error.hpp>
#include <coinsim/core/spelling.hpp>
#include <coinsim/sim/reference/reference.hpp>

namespace coinsim {
namespace {

using KeyFilter = std::function<bool(const KeyEntry&)>;

constexpr std::array section_names{"study", "workload", "device", "hardware", "simulation"};

std::string default_in_words(const KeyEntry& entry) {
    if (entry.parameter.is_required) {
        return "required";
    }
    return entry.default_value.is_null() || entry.default_value.empty()
               ? ""
               : entry.default_value.dump();
}

std::string meaning_in_words(const Parameter& parameter) {
    const std::string& condition = parameter.condition;
    return parameter.meaning + (condition.empty() ? "" : ". Applies only when " + condition);
}

std::string values_in_words(const Parameter& parameter) {
    const std::string& unit = parameter.unit_symbol;
    const bool is_remark = parameter.type == Parameter::Type::remark;
    return is_remark ? "" : accepted_values(parameter) + (unit.empty() ? "" : " (" + unit + ")");
}

std::string keys_as_text(const Catalogue& catalogue, const KeyFilter& wanted) {
    std::string text;
    for (const KeyEntry& entry : catalogue.keys()) {
        if (wanted(entry)) {
            const std::string fallback = default_in_words(entry);
            text += fmt::format("  {}{}\n      {}.\n", entry.key,
                                fallback.empty() ? "" : "  [" + fallback + "]",
                                meaning_in_words(entry.parameter));
            if (const std::string values = values_in_words(entry.parameter); !values.empty()) {
                text += fmt::format("      Takes {}.\n", values);
            }
        }
    }
    return text;
}

std::string table_cell(const std::string& text) {
    std::string cell;
    for (const char letter : text) {
        cell += letter == '|' || letter == '<' ? std::string{'\\', letter} : std::string{letter};
    }
    return cell;
}

std::string keys_as_table(const Catalogue& catalogue, const KeyFilter& wanted) {
    std::string rows;
    for (const KeyEntry& entry : catalogue.keys()) {
        if (wanted(entry)) {
            rows += fmt::format("| `{}` | {} | {} | {} |\n", entry.key,
                                table_cell(meaning_in_words(entry.parameter)),
                                table_cell(values_in_words(entry.parameter)),
                                table_cell(default_in_words(entry)));
        }
    }
    return rows.empty() ? "" : "\n| Key | Meaning | Takes | Default |\n|---|---|---|---|\n" + rows;
}

KeyFilter owned_by(const RegistryEntry* model) {
    return [model](const KeyEntry& entry) { return entry.owner == model; };
}

/// The keys directly at the top level for "study", else those anywhere below `section`.
KeyFilter shared_in(const std::string& section) {
    return [section](const KeyEntry& entry) {
        return entry.owner == nullptr &&
               (section == "study" ? entry.key.find('.') == std::string::npos
                                   : entry.key.starts_with(section + "."));
    };
}

std::vector<const RegistryEntry*> models_by_kind(const Catalogue& catalogue) {
    std::vector<const RegistryEntry*> models = catalogue.models();
    std::ranges::stable_sort(models, {}, &RegistryEntry::kind);
    return models;
}

[[noreturn]] void refuse_name(const Catalogue& catalogue, const std::string& name) {
    std::vector<std::string> names(section_names.begin(), section_names.end());
    for (const RegistryEntry* model : catalogue.models()) {
        names.push_back(model->name);
    }
    for (const KeyEntry& entry : catalogue.keys()) {
        if (name.find('.') != std::string::npos) {
            names.push_back(entry.key);
        }
    }
    throw InputError("there is no model, section or key \"{}\". {}", name, suggest(name, names));
}

}  // namespace

std::string list_models(const Catalogue& catalogue) {
    std::string text;
    std::string kind;
    for (const RegistryEntry* model : models_by_kind(catalogue)) {
        if (model->kind != kind) {
            kind = model->kind;
            text += fmt::format("{}{}s\n", text.empty() ? "" : "\n", kind);
        }
        text += fmt::format("  {:<17} {}\n", model->name, model->summary);
    }
    return text;
}

std::string describe(const Catalogue& catalogue, const std::string& name) {
    std::string text;
    for (const RegistryEntry* model : catalogue.models()) {
        if (model->name == name) {
            text += fmt::format("{} ({}): {}\n{}", name, model->kind, model->summary,
                                keys_as_text(catalogue, owned_by(model)));
        }
    }
    if (text.empty()) {
        text = keys_as_text(catalogue, shared_in(name));
    }
    if (text.empty()) {
        text = keys_as_text(catalogue, [&](const KeyEntry& entry) {
            return entry.key == name || entry.parameter.name == name ||
                   entry.key.starts_with(name + ".");
        });
    }
    if (text.empty()) {
        refuse_name(catalogue, name);
    }
    return text;
}

std::string reference_page(const Catalogue& catalogue) {
    std::string page =
        "# Reference\n\nEvery key of a study. `scripts/reference` writes this page from the "
        "declarations in the code,\nand `coinsim list NAME` prints any part of it.\n";
    for (const char* section : section_names) {
        page += fmt::format("\n## Keys of `{}`\n{}", section,
                            keys_as_table(catalogue, shared_in(section)));
    }
    for (const RegistryEntry* model : models_by_kind(catalogue)) {
        page += fmt::format("\n## The {} `{}`\n\n{}.\n{}", model->kind, model->name, model->summary,
                            keys_as_table(catalogue, owned_by(model)));
    }
    return page;
}

}  // namespace coinsim
