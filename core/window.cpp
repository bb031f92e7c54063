#include <array>

#include <coinsim/core/window.hpp>

namespace coinsim {
namespace {

/// The offset of every point of a grid in three dimensions, the last fastest.
std::vector<std::size_t> grid_offsets(const std::array<std::size_t, 3>& counts,
                                      const std::array<std::size_t, 3>& steps) {
    std::vector<std::size_t> offsets(counts[0] * counts[1] * counts[2]);
    auto next = offsets.begin();
    for (std::size_t i = 0; i < counts[0]; ++i) {
        for (std::size_t j = 0; j < counts[1]; ++j) {
            for (std::size_t k = 0; k < counts[2]; ++k) {
                *next++ = i * steps[0] + j * steps[1] + k * steps[2];
            }
        }
    }
    return offsets;
}

}  // namespace

std::vector<std::size_t> Window::patch_starts(std::size_t items) const {
    return grid_offsets({items, y.positions, x.positions},
                        {padded_size(), y.stride * x.padded() * channels, x.stride * channels});
}

std::vector<std::size_t> Window::entry_offsets(std::size_t depth) const {
    return grid_offsets({y.taps, x.taps, depth},
                        {y.dilation * x.padded() * channels, x.dilation * channels, 1});
}

}  // namespace coinsim
