// The window of a convolution or a pooling, which slides over an image with its channels last.
#pragma once

#include <algorithm>
#include <cstddef>

namespace coinsim {

struct WindowAxis {
    std::size_t length = 1;  ///< Of the image.
    std::size_t taps = 1;
    std::size_t stride = 1;
    std::size_t dilation = 1;
    std::size_t pad_before = 0;
    std::size_t pad_after = 0;
    std::size_t positions = 1;

    /// Where a tap falls in the image. In the padding on either side, this is `length` or more.
    std::size_t at(std::size_t position, std::size_t tap) const {
        return position * stride + tap * dilation - pad_before;
    }
};

struct Window {
    WindowAxis y;
    WindowAxis x;
    std::size_t channels = 1;
    std::size_t groups = 1;

    std::size_t positions() const { return y.positions * x.positions; }
    std::size_t taps() const { return y.taps * x.taps; }
    std::size_t image_size() const { return y.length * x.length * channels; }

    /// Calls `visit(tap, offset)` for the taps that fall inside the image, with the offset of the
    /// pixel's first channel. Positions count on from one image to the next.
    template <class Visit>
    void for_each_tap(std::size_t position, Visit&& visit) const {
        const std::size_t image = position / positions();
        const std::size_t down = position % positions() / x.positions;
        const std::size_t across = position % x.positions;
        for (std::size_t i = 0; i < y.taps; ++i) {
            const std::size_t row = y.at(down, i);
            for (std::size_t j = 0; j < x.taps && row < y.length; ++j) {
                if (const std::size_t column = x.at(across, j); column < x.length) {
                    visit(i * x.taps + j,
                          ((image * y.length + row) * x.length + column) * channels);
                }
            }
        }
    }

    /// Writes the patches that one group sees at `count` positions, each in the order tap, channel.
    template <class T>
    void gather(const T* images, std::size_t group, std::size_t first, std::size_t count,
                T* patches) const {
        const std::size_t depth = channels / groups;
        std::fill_n(patches, count * taps() * depth, T{});
        for (std::size_t i = 0; i < count; ++i) {
            for_each_tap(first + i, [&](std::size_t tap, std::size_t offset) {
                std::copy_n(images + offset + group * depth, depth,
                            patches + (i * taps() + tap) * depth);
            });
        }
    }
};

}  // namespace coinsim
