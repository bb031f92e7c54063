#include <coinsim/core/error.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/study/planner.hpp>

namespace coinsim {
namespace {

Json without_unused(Json values, const Resolution& resolution) {
    for (const auto& [key, value] : values.items()) {
        for (const auto& unused : resolution.unused) {
            if (key == unused.first || key.starts_with(unused.first + ".")) {
                value = nullptr;
            }
        }
    }
    return values;
}

}  // namespace

PlannedPoint Planner::check(const Json& values) {
    try {
        const Design design = study_->design(values);
        const Resolution& resolution = design.resolution;
        used_.insert(resolution.used.begin(), resolution.used.end());
        unused_.insert(resolution.unused.begin(), resolution.unused.end());
        design.experiment.workload->check(design.experiment.context(*inputs_));
        return {identities_->of(*study_, design, *inputs_), values,
                without_unused(values, resolution)};
    } catch (const InputError& error) {
        std::string message = error.what();
        if (!values.empty()) {
            message += fmt::format("\n  at the point {:.300}", values_in_line(values));
        }
        // A misspelt key may be the cause.
        for (const auto& [key, reason] : unused_) {
            message += used_.contains(key) ? "" : "\n  " + reason;
        }
        throw InputError("{}", message);
    }
}

void Planner::require_all_used() const {
    for (const auto& [key, reason] : unused_) {
        if (!used_.contains(key)) {
            throw InputError("{}", reason);
        }
    }
}

}  // namespace coinsim
