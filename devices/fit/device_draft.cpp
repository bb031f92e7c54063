#include <fmt/core.h>

#include <coinsim/core/json_text.hpp>
#include <coinsim/core/settings.hpp>
#include <coinsim/core/statistics.hpp>
#include <coinsim/devices/fit/device_draft.hpp>

namespace coinsim {
namespace {

/// Seven digits are more than any measurement has, and keep the file readable.
double to_digits(double value, int digits = 7) {
    return Json::parse(fmt::format("{:.{}e}", value, digits - 1)).get<double>();
}

Json evidence_of(const Provenance& from) {
    return {{"evidence", from.measured ? "measured" : "assumed"}, {"source", from.source}};
}

/// As dump() with an indent, but a list of numbers or a finding stays on one line.
std::string laid_out(const Json& value, std::size_t depth = 1) {
    if (!value.is_object() || value.empty() || value.contains("evidence") ||
        value.contains("deviance")) {
        return json_text(value);
    }
    std::string text = "{";
    for (const auto& item : value.items()) {
        text += fmt::format("{}\n{:{}}{}: {}", text.size() > 1 ? "," : "", "", 2 * depth,
                            json_text(item.key()), laid_out(item.value(), depth + 1));
    }
    return text + "\n" + std::string(2 * depth - 2, ' ') + "}";
}

std::string summary_line(const std::string& name, const Json& entry) {
    const auto number = [&](const char* key) {
        return fmt::format("{:.5g}", entry[key].get<double>());
    };
    return fmt::format("{:<32} {:>11}  {:<26} {:<9} {}\n", name,
                       entry.contains("value") ? number("value") : "",
                       entry.contains("low") ? number("low") + " to " + number("high") : "",
                       entry.value("evidence", ""), entry.value("source", ""));
}

}  // namespace

DeviceDraft::DeviceDraft(const std::string& type, std::vector<std::string> warnings)
    : device_(std::make_shared<Json>(Json{{"format", 1}, {"type", type}})),
      remark_(std::make_shared<Json>(
          Json{{"parameters", Json::object()}, {"lack_of_fit", Json::object()}})),
      warnings_(std::move(warnings)) {}

void DeviceDraft::set(const Finding& finding) {
    (*device_)[pointer_to(finding.name)] = to_digits(finding.value);
    record(finding);
}

void DeviceDraft::set_list(const std::string& key, const std::vector<double>& values,
                           const Provenance& from) {
    Json& list = (*device_)[key];
    for (const double value : values) {
        list.push_back(to_digits(value, 12));
    }
    mark(key, from);
}

void DeviceDraft::mark(const std::string& key, const Provenance& from) {
    (*remark_)["parameters"][key] = evidence_of(from);
}

void DeviceDraft::record(const Finding& finding) {
    Json entry{{"value", to_digits(finding.value)}};
    if (finding.interval) {
        entry["low"] = to_digits(finding.interval->low);
        entry["high"] = to_digits(finding.interval->high);
    }
    entry.update(evidence_of(finding.from));
    (*remark_)["parameters"][finding.name] = entry;
}

double DeviceDraft::record_lack_of_fit(const std::string& model, const LackOfFit& lack_of_fit) {
    const double freedom = lack_of_fit.degrees_of_freedom;
    const double chance = freedom > 0 ? chi_squared_tail(lack_of_fit.deviance, freedom) : 1;
    (*remark_)["lack_of_fit"][model] = {{"deviance", to_digits(lack_of_fit.deviance)},
                                        {"degrees_of_freedom", static_cast<int>(freedom)},
                                        {"p_value", to_digits(chance)}};
    return chance;
}

bool DeviceDraft::is_measured(const std::string& name) const {
    return remark_->at("parameters").at(name).at("evidence") == "measured";
}

std::string DeviceDraft::json() const {
    Json file = *device_;
    file["fit"] = *remark_;
    file["fit"]["warnings"] = warnings_;
    return laid_out(file) + "\n";
}

std::string DeviceDraft::summary() const {
    std::string text = fmt::format("{:<32} {:>11}  {:<26} {:<9} {}\n", "parameter", "value",
                                   "95% interval", "evidence", "source");
    for (const auto& item : remark_->at("parameters").items()) {
        text += summary_line(item.key(), item.value());
    }
    text += fmt::format("\n{:<32} {:>11}  {:>18} {:>9}\n", "lack of fit", "deviance",
                        "degrees of freedom", "p-value");
    for (const auto& item : remark_->at("lack_of_fit").items()) {
        const Json& entry = item.value();
        text += fmt::format("{:<32} {:>11.1f}  {:>18} {:>9.2g}\n", item.key(),
                            entry.value("deviance", 0.0), entry.value("degrees_of_freedom", 0),
                            entry.value("p_value", 0.0));
    }
    return text;
}

}  // namespace coinsim
