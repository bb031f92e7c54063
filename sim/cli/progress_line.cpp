#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include <coinsim/sim/cli/progress_line.hpp>

namespace coinsim {
namespace {

std::string duration_in_words(double seconds) {
    if (seconds < 100) {
        return fmt::format("{:.0f} s", std::ceil(seconds));
    }
    return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                          : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

ProgressLine::ProgressLine()
    : is_terminal_(isatty(STDERR_FILENO) != 0),
      next_draw_(std::chrono::steady_clock::now() + std::chrono::milliseconds(500)) {}

void ProgressLine::show(const Progress& progress) {
    using namespace std::chrono_literals;
    const Time now = std::chrono::steady_clock::now();
    if (progress.stage != stage_) {
        stage_ = progress.stage;
        stage_start_ = now;
    }
    if (now < next_draw_ || progress.done <= 0) {
        return;
    }
    const Time::duration elapsed = now - stage_start_;
    next_draw_ = now + (is_terminal_ ? 200ms : std::clamp<Time::duration>(elapsed, 2s, 60s));
    const double share = std::min(1.0, progress.done / static_cast<double>(progress.total));
    const double left_s = std::chrono::duration<double>(elapsed).count() * (1 - share) / share;
    const std::string line =
        fmt::format("{}: {:.0f} of {} done, {:.0f}%, {} left", stage_, std::floor(progress.done),
                    progress.total, 100 * share, duration_in_words(left_s));
    std::fprintf(stderr, is_terminal_ ? "\r%s\033[K" : "%s\n", line.c_str());
    is_drawn_ = is_terminal_;
}

void ProgressLine::clear() {
    if (std::exchange(is_drawn_, false)) {
        std::fputs("\r\033[K", stderr);
    }
}

}  // namespace coinsim
