#include <algorithm>

#include <fmt/format.h>

#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/spec/data_sheet.hpp>
#include <coinsim/sim/spec/wording.hpp>
#include <coinsim/sim/store/pooling.hpp>

namespace coinsim::spec {
namespace {

class DataSheet {
public:
    DataSheet(const Answer& answer, const Json& units)
        : answer_(answer),
          units_(units),
          design_(answer.runner.study().design(
              answer.question.values(answer.findings.reference, answer.fixed))),
          shown_(answer.shown_trial()) {}

    std::vector<std::string> lines() const {
        std::vector<std::string> lines = each_key_alone();
        const Findings& findings = answer_.findings;
        if (findings.together) {
            lines.push_back((answer_.question.minimise.empty() ? "Together: " : "Cheapest: ") +
                            design_in_words(*findings.together));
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

private:
    std::vector<std::string> each_key_alone() const {
        const Findings& findings = answer_.findings;
        std::vector<std::string> lines;
        for (std::size_t key = 0; key < findings.limits.size(); ++key) {
            if (answer_.uses(key) && findings.limits[key].loosest) {
                lines.push_back("  " + limit_in_words(key));
            }
        }
        if (!lines.empty()) {
            const Json reference = answer_.question.values(findings.reference, Json::object());
            lines.insert(lines.begin(),
                         std::ranges::max(findings.reference) == 0
                             ? "Each key alone, with the others at their strict ends:"
                             : fmt::format("The strict ends do not pass. Each key alone, from {}:",
                                           values_in_line(reference)));
        }
        return lines;
    }

    std::string design_in_words(const Rungs& design) const {
        std::vector<std::string> bounds;
        for (std::size_t key = 0; key < design.size(); ++key) {
            if (answer_.uses(key)) {
                const std::size_t from =
                    std::min(answer_.findings.limits[key].holds_from, design[key]);
                bounds.push_back(wording(key).bound(design[key], from));
            }
        }
        return bounds.empty() ? "no relaxed key applies"
                              : fmt::format("{}", fmt::join(bounds, ", "));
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
        for (const std::string& name : answer_.question.figures()) {
            const auto estimate = pooled_estimate(shown_.repeats, name);
            if (!estimate) {
                parts.push_back(name + " undefined");
                continue;
            }
            const std::string unit = units_.value(name, "");
            const std::string low = quantity(estimate->low, unit);
            const std::string high = quantity(estimate->high, unit);
            parts.push_back(fmt::format("{} {}{}", name, quantity(estimate->value, unit),
                                        low == high ? "" : fmt::format(" [{}, {}]", low, high)));
        }
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    Wording wording(std::size_t key) const {
        const Ladder& ladder = answer_.question.ladders[key];
        const KeyEntry* entry = answer_.catalogue.find(ladder.key);
        const auto interval = pooled_estimate(shown_.repeats, "flip_interval_s");
        return {ladder, entry != nullptr ? entry->parameter.unit_symbol : "",
                design_.experiment.device,
                interval ? std::optional(interval->value) : std::nullopt};
    }

    const Answer& answer_;
    const Json& units_;
    Design design_;  ///< The reference, whose device turns bounds into volts and kelvins.
    const Trial& shown_;
};

}  // namespace

std::vector<std::string> data_sheet(const Answer& answer, const Json& units) {
    return DataSheet(answer, units).lines();
}

}  // namespace coinsim::spec
