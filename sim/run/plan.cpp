#include <coinsim/core/error.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/sim/run/plan.hpp>
#include <coinsim/sim/study/hash.hpp>

namespace coinsim {

std::vector<PlannedPoint> plan_sweep(PointRunner& runner, const Sweep& sweep,
                                     const RunOptions& options) {
    std::vector<PlannedPoint> points;
    std::set<std::string> identities;
    with_threads(options.threads, [&] {
        for (std::size_t index = 0; index < sweep.size(); ++index) {
            options.progress({"Checking", static_cast<double>(index), sweep.size()});
            PlannedPoint point = runner.planner().check(sweep.values(index));
            if (identities.insert(point.identity).second) {
                points.push_back(std::move(point));
            }
        }
    });
    runner.planner().require_all_used();
    return points;
}

Json results_head(const PointRunner& runner, const Catalogue& catalogue,
                  const std::vector<std::string>& varied) {
    Json head = {{"format", 1},
                 {"version", version()},
                 {"name", runner.study().keys().name},
                 {"study", runner.study().document()},
                 {"swept", varied},
                 {"units", Json::object()},
                 {"meanings", Json::object()},
                 {"inputs", runner.identities().inputs()}};
    for (const std::string& key : varied) {
        const KeyEntry* entry = catalogue.find(key);
        head["units"][key] = entry != nullptr ? entry->parameter.unit_symbol : "";
        head["meanings"][key] = entry != nullptr ? entry->parameter.meaning : "";
    }
    return head;
}

void refuse_unused_constants(const PointRunner& runner, const std::vector<std::string>& names) {
    if (!names.empty()) {
        throw InputError(
            "{}: hardware.technology.{} is not used: it prices nothing in any point. Remove it. "
            "The results in {} are complete, and name the constants that were used.",
            runner.study().origin().name, names[0], runner.store().folder().string());
    }
}

}  // namespace coinsim
