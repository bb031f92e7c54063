#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/resolve.hpp>
#include <coinsim/models/technology.hpp>

namespace coinsim {
namespace {

std::vector<std::string> evidence_names() {
    return {"published", "derived", "assumed"};
}

void declare_price(Parameters& parameters, Price& price) {
    parameters.add("value", price.value, "The constant, in SI units")
        .at_least(0)
        .at_most(1e9)
        .required();
    parameters.choice("status", price.evidence, evidence_names(), "What the value rests on");
    parameters.add("node", price.node, "The process node");
    parameters.add("scope", price.scope, "What the value covers");
    parameters.add("source", price.source, "Where the value comes from");
}

Prices read_prices(const std::filesystem::path& file) {
    const Settings settings(read_json_object(file), Origin::of_file(file));
    Prices prices;
    const auto declare_constants = [&](Parameters& constants) {
        for (const auto& [name, unused] : settings.tree().at("constants").items()) {
            Price& price = prices[name] = {.name = name};
            constants.group(
                name, [&price](Parameters& members) { declare_price(members, price); },
                "A constant");
        }
    };
    if (const Json* constants = settings.find("constants"); !constants || !constants->is_object()) {
        throw InputError(
            "{}: a technology file needs an object named \"constants\". Start from {}.",
            file.string(), resource_path("technology.json").string());
    }
    int format = 1;
    const auto declare = [&](Parameters& top) {
        top.add("format", format, "The version of the file's layout").at_least(1).at_most(1);
        top.group("constants", declare_constants, "The constants, by name");
    };
    resolve(declare, settings).require_all_used();
    return prices;
}

}  // namespace

std::string name_of(Evidence evidence) {
    return evidence_names().at(static_cast<std::size_t>(evidence));
}

const Prices& default_prices() {
    static const Prices prices = read_prices(resource_path("technology.json"));
    return prices;
}

void Technology::declare(Parameters& parameters) {
    parameters.add("file", file_, "A technology file that replaces the default one");
    for (const auto& [name, price] : default_prices()) {
        parameters.add(name, overrides_[name], price.scope).at_least(0).at_most(1e9);
    }
    parameters.then([this] { load(); });
}

void Technology::load() {
    std::erase_if(overrides_, [](const auto& entry) { return !entry.second; });
    if (!file_ && overrides_.empty()) {
        return;
    }
    own_prices_ = file_ ? read_prices(*file_) : default_prices();
    for (const auto& [name, value] : overrides_) {
        (*own_prices_)[name] = {.name = name,
                                .value = *value,
                                .scope = default_prices().at(name).scope,
                                .source = "Set in the study"};
        overrides_read_[name] = std::make_shared<std::atomic<bool>>();
    }
}

const Price& Technology::price(std::string_view name) const {
    const Prices& prices = own_prices_ ? *own_prices_ : default_prices();
    const auto found = prices.find(name);
    if (found == prices.end()) {
        throw InputError("{}: the run needs a price for \"{}\". Add it to the file's constants.",
                         file_.value_or(resource_path("technology.json")).string(), name);
    }
    if (const auto read = overrides_read_.find(name); read != overrides_read_.end()) {
        *read->second = true;
    }
    return found->second;
}

std::map<std::string, bool> Technology::overrides_read() const {
    std::map<std::string, bool> read;
    for (const auto& [name, flag] : overrides_read_) {
        read[name] = *flag;
    }
    return read;
}

}  // namespace coinsim
