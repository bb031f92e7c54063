// Turns the outcome of one run into the files of its folder.
#pragma once

#include <map>
#include <string>

#include <coinsim/sim/study/study.hpp>

namespace coinsim {

/// Its "row" is the point's entry in results.json. The rest describes the figures and prices.
Json point_record(const Design& design, const Outcome& outcome);

/// Arrays, tables and other files, by name.
std::map<std::string, std::string> point_files(Outcome outcome);

/// Finds the technology constants that a study overrides, but that price nothing in any record.
class OverrideUse {
public:
    void add(const Json& record);
    std::vector<std::string> unread() const;

private:
    std::map<std::string, bool> was_read_;
};

}  // namespace coinsim
