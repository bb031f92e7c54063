// A study as the user gave it: one experiment, and what to vary in it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <coinsim/core/resolve.hpp>
#include <coinsim/workloads/experiment.hpp>

namespace coinsim {

/// The keys of a study that belong to no single point.
struct StudyKeys {
    std::string name;
    std::uint64_t repeats = 1;
    std::vector<std::filesystem::path> plugins;
    std::string minimise;
    int format = 1;

    void declare(Parameters& parameters);
};

/// One value that replaces the study's own.
struct Override {
    std::string key;
    Json value;
    Origin origin;

    /// Reads KEY=VALUE. A value that is not JSON is text. Paths start at the working directory.
    static Override parse(const std::string& assignment);
};

struct Design {
    Experiment experiment;
    Resolution resolution;
};

class Study {
public:
    /// Loads the study's plug-ins. An override of a swept or relaxed key holds it still, and one
    /// of "sweep.KEY" or "relax.KEY" adds KEY to that section.
    Study(Json given, Origin origin, std::vector<Override> overrides = {});
    static Study from_file(const std::filesystem::path& file, std::vector<Override> overrides = {});

    /// Everything that another process needs to make the same study.
    Json packed() const;
    static Study unpack(const Json& packed);

    const StudyKeys& keys() const { return keys_; }
    const Origin& origin() const { return origin_; }
    /// The study with its overrides in place.
    const Json& document() const { return document_.tree(); }
    /// "sweep", "relax" or "require": an object, empty if the study has none.
    Json section(const std::string& name) const;

    /// The point at which these dotted keys take these values. Throws InputError for a bad one.
    Design design(const Json& values) const;

private:
    void apply(const Override& change);
    void read_keys();
    const Origin& origin_of_varied(const std::string& key) const;

    Json given_;
    Origin origin_;
    std::vector<Override> overrides_;
    Settings document_;
    Settings experiment_;  ///< The document without the study's own keys.
    StudyKeys keys_;
};

}  // namespace coinsim
