#include <array>

#include <coinsim/workloads/network/graph/window.hpp>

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

/// An index in the padding before the image wraps around, and so lies past its end too.
std::size_t index_of_tap(const WindowAxis& axis, std::size_t position, std::size_t tap) {
    return position * axis.stride + tap * axis.dilation - axis.pad_before;
}

void gather_row(const Window& window, const float* row, std::size_t position, std::size_t depth,
                float* taps) {
    const WindowAxis& x = window.x;
    const std::size_t start = index_of_tap(x, position, 0);
    if (x.dilation == 1 && window.groups == 1 && start < x.length && start + x.taps <= x.length) {
        std::copy_n(row + start * depth, x.taps * depth, taps);
        return;
    }
    for (std::size_t tap = 0; tap < x.taps; ++tap) {
        const std::size_t column = index_of_tap(x, position, tap);
        taps = column < x.length ? std::copy_n(row + column * window.channels, depth, taps)
                                 : std::fill_n(taps, depth, 0.0F);
    }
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

void Window::gather(const float* images, std::size_t group, std::size_t first, std::size_t count,
                    float* patches) const {
    const std::size_t depth = channels / groups;
    const float* image = images + first / positions() * image_size() + group * depth;
    std::size_t down = first % positions() / x.positions;
    std::size_t across = first % x.positions;
    for (std::size_t patch = 0; patch < count; ++patch) {
        for (std::size_t tap = 0; tap < y.taps; ++tap, patches += x.taps * depth) {
            if (const std::size_t row = index_of_tap(y, down, tap); row < y.length) {
                gather_row(*this, image + row * x.length * channels, across, depth, patches);
            } else {
                std::fill_n(patches, x.taps * depth, 0.0F);
            }
        }
        if (++across == x.positions) {
            across = 0;
            down = down + 1 == y.positions ? 0 : down + 1;
            image += down == 0 ? image_size() : 0;
        }
    }
}

}  // namespace coinsim
