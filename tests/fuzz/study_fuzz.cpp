// Studies with their devices and sweeps, up to the point where a run would start.
#include <coinsim/sim/study/sweep.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    Json given = parse_json(input, "study.json");
    // No mutation may load a library, or name a file outside the working folder.
    if (!given.is_object() || given.contains("plugins") ||
        given.dump().find('/') != std::string::npos) {
        return;
    }
    const Study study(std::move(given), Origin::of_file(std::filesystem::absolute("study.json")));
    static const Catalogue catalogue;
    const Sweep sweep(study, catalogue);
    study.design(sweep.values(0));
    study.design(sweep.values(sweep.size() - 1)).resolution.require_all_used();
}
