// Shows progress and the time left on stderr.
#pragma once

#include <chrono>
#include <string>

#include <coinsim/sim/run/options.hpp>

namespace coinsim {

/// On a terminal it redraws one line. In a log it adds lines, ever more rarely.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    /// Cheap enough to call at every step. A new stage restarts the estimate.
    void show(const Progress& progress);
    /// Call it before printing anything else.
    void clear();

private:
    using Time = std::chrono::steady_clock::time_point;

    bool is_terminal_;
    bool is_drawn_ = false;
    std::string stage_;
    Time stage_start_;
    Time next_draw_;
};

}  // namespace coinsim
