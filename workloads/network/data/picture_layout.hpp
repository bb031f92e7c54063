// Tells whether an input is a picture, and where its pixels lie.
#pragma once

#include <optional>

#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

struct PictureLayout {
    std::size_t height;
    std::size_t width;
    std::size_t channels = 1;
    bool channels_last = false;

    std::size_t index(std::size_t y, std::size_t x, std::size_t channel) const {
        return channels_last ? (y * width + x) * channels + channel
                             : (channel * height + y) * width + x;
    }
};

/// Empty unless `shape` has two axes longer than 1, and perhaps a third for three colours.
inline std::optional<PictureLayout> picture_layout(Shape shape) {
    std::erase(shape, 1);
    if (shape.size() == 2) {
        return PictureLayout{shape[0], shape[1]};
    } else if (shape.size() == 3 && shape[0] == 3) {
        return PictureLayout{shape[1], shape[2], 3};
    } else if (shape.size() == 3 && shape[2] == 3) {
        return PictureLayout{shape[0], shape[1], 3, true};
    }
    return std::nullopt;
}

}  // namespace coinsim
