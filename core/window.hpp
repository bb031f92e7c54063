// The window of a convolution or a pooling, which slides over an image with its channels last.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <coinsim/core/scratch.hpp>

namespace coinsim {

struct WindowAxis {
    std::size_t length = 1;  ///< Of the image.
    std::size_t taps = 1;
    std::size_t stride = 1;
    std::size_t dilation = 1;
    std::size_t pad_before = 0;
    std::size_t pad_after = 0;
    std::size_t positions = 1;

    /// The length with its padding, and with the overhang of the last window.
    std::size_t padded() const {
        return std::max(pad_before + length, (positions - 1) * stride + (taps - 1) * dilation + 1);
    }
};

/// In padded images, entry j of patch i lies at patch_starts()[i] + entry_offsets()[j].
struct Window {
    WindowAxis y;
    WindowAxis x;
    std::size_t channels = 1;
    std::size_t groups = 1;

    std::size_t positions() const { return y.positions * x.positions; }
    std::size_t taps() const { return y.taps * x.taps; }
    std::size_t image_size() const { return y.length * x.length * channels; }
    std::size_t padded_size() const { return y.padded() * x.padded() * channels; }

    /// For each position in each of `items` images.
    std::vector<std::size_t> patch_starts(std::size_t items) const;

    /// For each tap, of its first `depth` channels.
    std::vector<std::size_t> entry_offsets(std::size_t depth) const;

    /// The images with `fill` around them. They are copied to `room` only if there is padding.
    template <class T>
    const T* pad(const T* images, std::size_t items, T fill, Scratch<T>& room) const {
        if (padded_size() == image_size()) {
            return images;
        }
        T* const padded = room.reserve(items * padded_size());
        const std::size_t width = x.length * channels;
        T* done = padded;
        for (std::size_t item = 0; item < items; ++item) {
            for (std::size_t row = 0; row < y.length; ++row, images += width) {
                T* start = padded + item * padded_size() +
                           ((y.pad_before + row) * x.padded() + x.pad_before) * channels;
                std::fill(done, start, fill);
                done = std::copy_n(images, width, start);
            }
        }
        std::fill(done, padded + items * padded_size(), fill);
        return padded;
    }
};

}  // namespace coinsim
