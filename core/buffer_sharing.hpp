// Lets values that are computed one after another share their memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace coinsim {

/// Step i writes a value that is last read at step `last_read[i]`. Gives each step a buffer that
/// holds nothing still wanted.
inline std::vector<std::size_t> share_buffers(std::span<const std::size_t> last_read) {
    std::vector<std::size_t> buffer_of;
    std::vector<std::size_t> busy_until;
    for (std::size_t step = 0; step < last_read.size(); ++step) {
        const auto idle = std::ranges::find_if(busy_until, [&](auto last) { return last < step; });
        buffer_of.push_back(idle - busy_until.begin());
        busy_until.resize(std::max(busy_until.size(), buffer_of.back() + 1));
        busy_until[buffer_of.back()] = last_read[step];
    }
    return buffer_of;
}

}  // namespace coinsim
