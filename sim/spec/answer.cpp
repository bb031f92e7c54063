#include <algorithm>

#include <coinsim/sim/spec/answer.hpp>
#include <coinsim/sim/spec/data_sheet.hpp>
#include <coinsim/sim/store/pooling.hpp>

namespace coinsim::spec {
namespace {

const char* verdict_name(Verdict verdict) {
    return verdict == Verdict::pass ? "pass" : verdict == Verdict::fail ? "fail" : "undecided";
}

Json trial_json(const Trial& trial, const Question& question) {
    Json figures = Json::object();
    for (const std::string& name : question.figures()) {
        if (const auto estimate = pooled_estimate(trial.repeats, name)) {
            figures.update({{name, estimate->value},
                            {name + "_low", estimate->low},
                            {name + "_high", estimate->high}});
        }
    }
    return {{"values", trial.point.values},
            {"verdict", verdict_name(trial.score.verdict)},
            {"fresh_seeds", trial.first_repeat > 0},
            {"repeats", trial.repeats.size()},
            {"figures", figures}};
}

void add_key(Json& entry, const Answer& answer, std::size_t key) {
    const Ladder& ladder = answer.question.ladders[key];
    const Limit& limit = answer.findings.limits[key];
    const std::optional<Rungs>& together = answer.findings.together;
    const bool is_used = answer.uses(key);
    const auto value = [&](std::optional<std::size_t> rung) {
        return rung && is_used ? ladder.values[*rung] : Json();
    };
    entry["limits"][ladder.key] = value(limit.loosest);
    entry["together"][ladder.key] = together ? value((*together)[key]) : Json();
    entry["holds_from"][ladder.key] = limit.loosest ? value(limit.holds_from) : Json();
    entry["undecided_to"][ladder.key] = value(limit.undecided);
    entry["reference"][ladder.key] = value(answer.findings.reference[key]);
}

}  // namespace

const Trial& Answer::shown_trial() const {
    const auto margin = [](const Trial& trial) { return trial.score.margin; };
    const std::list<Trial>& all = trials.all();
    return findings.verdict != Verdict::fail && all.back().first_repeat > 0
               ? all.back()
               : *std::ranges::max_element(all, {}, margin);
}

bool Answer::uses(std::size_t key) const {
    return std::ranges::any_of(trials.all(), [&](const Trial& trial) {
        return !trial.point.swept.at(question.ladders[key].key).is_null();
    });
}

Json Answer::to_json() const {
    const Trial& shown = shown_trial();
    const std::string point = point_name(shown.point.identity, shown.first_repeat);
    const Json record = runner.store().record(point).value_or(Json::object());
    Json entry = {{"swept", fixed}, {"verdict", verdict_name(findings.verdict)}};
    for (std::size_t key = 0; key < findings.limits.size(); ++key) {
        add_key(entry, *this, key);
    }
    entry["figures"] = findings.together ? pooled_figures(shown.repeats) : Json();
    entry["point"] = findings.together ? Json(point) : Json();
    entry["data_sheet"] =
        data_sheet(*this, record.value(Json::json_pointer("/legend/units"), Json::object()));
    entry["warnings"] = record.value(Json::json_pointer("/row/warnings"), Json::array());
    entry["trials"] = Json::array();
    for (const Trial& trial : trials.all()) {
        entry["trials"].push_back(trial_json(trial, question));
    }
    return entry;
}

}  // namespace coinsim::spec
