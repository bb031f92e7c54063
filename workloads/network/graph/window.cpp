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
    for (std::size_t patch = first; patch < first + count; ++patch) {
        const float* image = images + patch / positions() * image_size() + group * depth;
        for (std::size_t tap = 0; tap < taps(); ++tap) {
            // Indices in the padding before the image wrap around, and so lie past its end too.
            const std::size_t row = patch % positions() / x.positions * y.stride +
                                    tap / x.taps * y.dilation - y.pad_before;
            const std::size_t column =
                patch % x.positions * x.stride + tap % x.taps * x.dilation - x.pad_before;
            patches =
                row < y.length && column < x.length
                    ? std::copy_n(image + (row * x.length + column) * channels, depth, patches)
                    : std::fill_n(patches, depth, 0.0F);
        }
    }
}

}  // namespace coinsim
