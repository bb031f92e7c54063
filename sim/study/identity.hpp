// Names a point after everything that decides its results, so that a stored one is never stale.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <coinsim/sim/study/study.hpp>

namespace coinsim {

class Identities {
public:
    /// A hash of the version, the plug-ins, the resolved keys and the contents of the input files.
    /// Where the files lie does not matter.
    std::string of(const Study& study, const Design& design, InputCache& inputs);

    /// The path and hash of every file met so far.
    Json inputs() const;

private:
    struct Known {
        std::filesystem::file_time_type written;
        std::string hash;
    };

    const std::string& hash_of(const std::filesystem::path& path);
    void replace_with_hashes(Json& paths, const std::vector<std::filesystem::path>& listed);
    Json plugin_hashes(const Study& study, const Experiment& experiment);

    std::map<std::string, Known> known_;
};

/// The folder, under points/, of one repeat of a point.
std::string point_name(const std::string& identity, std::uint64_t repeat);

}  // namespace coinsim
