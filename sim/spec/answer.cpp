#include <algorithm>

#include <fmt/format.h>

#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/spec/answer.hpp>
#include <coinsim/sim/spec/wording.hpp>
#include <coinsim/sim/store/pooling.hpp>

namespace coinsim::spec {
namespace {

const char* verdict_name(Verdict verdict) {
    return verdict == Verdict::pass ? "pass" : verdict == Verdict::fail ? "fail" : "undecided";
}

std::vector<std::string> asked_figures(const Question& question) {
    std::vector<std::string> names;
    for (const Requirement& requirement : question.requirements) {
        names.push_back(requirement.figure);
    }
    if (!question.minimise.empty() && std::ranges::count(names, question.minimise) == 0) {
        names.push_back(question.minimise);
    }
    return names;
}

Json trial_json(const Trial& trial, const Question& question) {
    Json figures = Json::object();
    for (const std::string& name : asked_figures(question)) {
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

class AnswerWriter {
public:
    explicit AnswerWriter(const Answer& answer)
        : answer_(answer),
          reference_(answer.question.values(answer.findings.reference, answer.fixed)),
          design_(answer.runner.study().design(reference_)),
          shown_(shown_trial(answer)) {
        if (!shown_.repeats.empty()) {
            record_ = answer.runner.store()
                          .record(point_name(shown_.point.identity, shown_.first_repeat))
                          .value_or(record_);
        }
    }

    Json write() {
        const Findings& findings = answer_.findings;
        Json entry = {{"swept", answer_.fixed}, {"verdict", verdict_name(findings.verdict)}};
        for (std::size_t key = 0; key < findings.limits.size(); ++key) {
            add_key(entry, key);
        }
        entry["figures"] = findings.together ? pooled_figures(shown_.repeats) : Json();
        entry["point"] = findings.together
                             ? Json(point_name(shown_.point.identity, shown_.first_repeat))
                             : Json();
        entry["data_sheet"] = data_sheet();
        entry["warnings"] = record_.value(Json::json_pointer("/row/warnings"), Json::array());
        entry["trials"] = Json::array();
        for (const Trial& trial : answer_.trials.all()) {
            entry["trials"].push_back(trial_json(trial, answer_.question));
        }
        return entry;
    }

private:
    /// The verified design, or else the one that came nearest.
    static const Trial& shown_trial(const Answer& answer) {
        const auto margin = [](const Trial& trial) { return trial.score.margin; };
        const std::list<Trial>& trials = answer.trials.all();
        return answer.findings.verdict != Verdict::fail && trials.back().first_repeat > 0
                   ? trials.back()
                   : *std::ranges::max_element(trials, {}, margin);
    }

    bool applies(const std::string& key) const {
        return std::ranges::any_of(answer_.trials.all(), [&](const Trial& trial) {
            return !trial.point.swept.at(key).is_null();
        });
    }

    Wording wording(std::size_t key) const {
        const Ladder& ladder = answer_.question.ladders[key];
        const KeyEntry* entry = answer_.catalogue.find(ladder.key);
        const auto interval = pooled_estimate(shown_.repeats, "flip_interval_s");
        return {ladder, entry != nullptr ? entry->parameter.unit_symbol : "",
                design_.experiment.device,
                interval ? std::optional(interval->value) : std::nullopt};
    }

    void add_key(Json& entry, std::size_t key) {
        const Ladder& ladder = answer_.question.ladders[key];
        const Limit& limit = answer_.findings.limits[key];
        const std::optional<Rungs>& together = answer_.findings.together;
        const bool is_used = applies(ladder.key);
        const auto value = [&](std::optional<std::size_t> rung) {
            return rung && is_used ? ladder.values[*rung] : Json();
        };
        entry["limits"][ladder.key] = value(limit.loosest);
        entry["together"][ladder.key] = together ? value((*together)[key]) : Json();
        entry["holds_from"][ladder.key] = limit.loosest ? value(limit.holds_from) : Json();
        entry["undecided_to"][ladder.key] = value(limit.undecided);
        entry["reference"][ladder.key] = value(answer_.findings.reference[key]);
        if (is_used && limit.loosest) {
            alone_.push_back(limit_in_words(key));
        }
        if (is_used && together) {
            const std::size_t rung = (*together)[key];
            const std::size_t from = limit.holds_from == 0 ? 0 : std::min(limit.holds_from, rung);
            together_.push_back(wording(key).bound(rung, from));
        }
    }

    std::string limit_in_words(std::size_t key) const {
        const Limit& limit = answer_.findings.limits[key];
        const Wording words = wording(key);
        std::string line = words.bound(limit.loosest.value_or(0), limit.holds_from);
        if (limit.loosest == words.ladder.values.size() - 1) {
            line += "; that is the end of the range";
        }
        if (limit.undecided) {
            line += fmt::format("; from there to {}, the run is too short to tell",
                                words.value(*limit.undecided));
        }
        if (limit.holds_from > 0) {
            line += "; some stricter values do not pass";
        }
        return line;
    }

    std::string figures_in_words() const {
        std::vector<std::string> parts;
        for (const std::string& name : asked_figures(answer_.question)) {
            const auto estimate = pooled_estimate(shown_.repeats, name);
            if (!estimate) {
                parts.push_back(name + " undefined");
                continue;
            }
            const std::string unit = record_.value(Json::json_pointer("/legend/units") / name, "");
            const std::string low = quantity(estimate->low, unit);
            const std::string high = quantity(estimate->high, unit);
            parts.push_back(fmt::format("{} {}{}", name, quantity(estimate->value, unit),
                                        low == high ? "" : fmt::format(" [{}, {}]", low, high)));
        }
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    std::vector<std::string> data_sheet() const {
        std::vector<std::string> lines;
        const Findings& findings = answer_.findings;
        if (!alone_.empty()) {
            const bool is_strict = std::ranges::max(findings.reference) == 0;
            lines.push_back(
                is_strict ? "Each key alone, with the others at their strict ends:"
                          : fmt::format("The strict ends do not pass. Each key alone, from {}:",
                                        values_in_line(answer_.question.values(findings.reference,
                                                                               Json::object()))));
            for (const std::string& line : alone_) {
                lines.push_back("  " + line);
            }
        }
        if (findings.together) {
            lines.push_back(
                fmt::format("{}: {}", answer_.question.minimise.empty() ? "Together" : "Cheapest",
                            together_.empty() ? "no relaxed key applies"
                                              : fmt::format("{}", fmt::join(together_, ", "))));
            lines.push_back(fmt::format("  verified on {} fresh seeds: {}", shown_.repeats.size(),
                                        figures_in_words()));
            return lines;
        }
        lines.emplace_back(
            findings.verdict == Verdict::fail
                ? "No value will do: none of the designs tried meets the requirements."
                : "The run is too short to tell: no design is shown to pass. Make the workload "
                  "longer (more inputs, draws or flips), or raise repeats.");
        lines.push_back(fmt::format("  nearest, at {}: {}", values_in_line(shown_.point.values),
                                    figures_in_words()));
        return lines;
    }

    const Answer& answer_;
    Json reference_;
    Design design_;
    const Trial& shown_;
    Json record_ = Json::object();
    std::vector<std::string> alone_;
    std::vector<std::string> together_;
};

}  // namespace

Json Answer::to_json() const {
    return AnswerWriter(*this).write();
}

}  // namespace coinsim::spec
