// Makes and runs studies of the toy workload.
#pragma once

#include <string>

#include <coinsim/core/files.hpp>
#include <coinsim/sim/run/run.hpp>

#include "support/files.hpp"
#include "support/settings.hpp"

namespace coinsim::test {

class ToyStudy : public testing::Test {
protected:
    /// `members` is the inside of a JSON object, and `assignments` are as after --set.
    Study study(const std::string& members,
                const std::vector<std::string>& assignments = {}) const {
        Json given = parse_json("{" + members + "}", "test");
        given["workload"]["type"] = "toy";
        std::vector<Override> overrides;
        overrides.reserve(assignments.size());
        for (const std::string& assignment : assignments) {
            overrides.push_back(Override::parse(assignment));
        }
        return {given, {"study.json", folder.path()}, overrides};
    }

    Json run(const std::string& members, const std::vector<std::string>& assignments = {}) const {
        return run_study(study(members, assignments), options);
    }

    std::string refused(const std::string& members) const {
        return refusal([&] { run(members); });
    }

    std::string saved(const std::string& name) const { return read_file(options.out / name); }

    ScratchFolder folder;
    RunOptions options{.out = folder.path() / "out"};
};

/// One member of each row's "swept" or "figures".
inline Json column(const Json& rows, const char* section, const char* name) {
    Json values = Json::array();
    for (const Json& row : rows) {
        values.push_back(row.at(section).at(name));
    }
    return values;
}

}  // namespace coinsim::test
