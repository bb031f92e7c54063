#include <algorithm>

#include <coinsim/core/parameter_value.hpp>
#include <coinsim/sim/reference/catalogue.hpp>
#include <coinsim/sim/study/study.hpp>
#include <coinsim/workloads/experiment.hpp>

namespace coinsim {
namespace {

/// Stands in for the chosen workload, so that `hardware` shows only the keys that all share.
class BlankWorkload : public Workload {
public:
    void declare(Parameters& /*parameters*/) override {}
    Outcome run(const RunContext& /*context*/) const override { return {}; }
};

Parameter unbound(Parameter parameter) {
    parameter.applies = nullptr;
    parameter.get = nullptr;
    parameter.set = nullptr;
    parameter.declare_members = nullptr;
    parameter.choose = nullptr;
    return parameter;
}

}  // namespace

Catalogue::Catalogue() {
    Experiment experiment{.workload = {std::make_shared<BlankWorkload>()}};
    StudyKeys study;
    Parameters top;
    experiment.declare(top);
    study.declare(top);
    add_keys(top, "", nullptr);
}

const KeyEntry* Catalogue::find(const std::string& key) const {
    const auto found = std::ranges::find(keys_, key, &KeyEntry::key);
    return found == keys_.end() ? nullptr : &*found;
}

bool Catalogue::is_integer(const std::string& key) const {
    const KeyEntry* entry = find(key);
    return entry != nullptr && entry->parameter.type == Parameter::Type::integer;
}

void Catalogue::add_keys(const Parameters& parameters, const std::string& group,
                         const RegistryEntry* owner) {
    for (const Parameter& parameter : parameters.all()) {
        const std::string key = dotted(group, parameter.name);
        const bool has_default = parameter.get && !parameter.is_required;
        keys_.push_back(
            {key, unbound(parameter), has_default ? current_value(parameter) : Json(), owner});
        if (parameter.declare_members) {
            Parameters members;
            parameter.declare_members(members);
            add_keys(members, key, owner);
        } else if (parameter.choose && (owner == nullptr || owner->kind != parameter.model_kind)) {
            add_models(parameter, group);
        }
    }
}

void Catalogue::add_models(const Parameter& parameter, const std::string& group) {
    const bool is_set = parameter.type == Parameter::Type::model_set;
    for (const RegistryEntry* entry : registered(parameter.model_kind)) {
        if (std::ranges::count(models_, entry) == 0) {
            models_.push_back(entry);
        }
        const std::shared_ptr<Model> model = entry->create();
        Parameters own;
        model->declare(own);
        add_keys(own, is_set ? dotted(dotted(group, parameter.name), entry->name) : group, entry);
        if (auto* workload = dynamic_cast<Workload*>(model.get())) {
            Parameters hardware;
            workload->declare_hardware(hardware);
            add_keys(hardware, "hardware", entry);
        }
    }
}

}  // namespace coinsim
