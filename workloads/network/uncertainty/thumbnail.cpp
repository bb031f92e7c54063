#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include <coinsim/core/integers.hpp>
#include <coinsim/workloads/network/data/picture_layout.hpp>
#include <coinsim/workloads/network/uncertainty/thumbnail.hpp>

namespace coinsim {
namespace {

constexpr std::size_t thumbnail_side = 32;

std::optional<PictureLayout> thumbnail_layout(const Shape& shape) {
    const std::size_t size = element_count(shape);
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(size)));
    const bool may_be_square = shape.size() == 1 && side >= 8 && side * side == size;
    return picture_layout(may_be_square ? Shape{side, side} : shape);
}

}  // namespace

std::string thumbnail(std::span<const float> input, const Shape& shape) {
    const std::optional<PictureLayout> layout = thumbnail_layout(shape);
    if (!layout) {
        return {};
    }
    const auto [lowest, highest] = std::ranges::minmax(input);
    const double gain = highest > lowest ? 15 / (double{highest} - lowest) : 0;
    const std::size_t step = ceil_div(std::max(layout->height, layout->width), thumbnail_side);
    std::string text =
        fmt::format("{} {} ", ceil_div(layout->width, step), ceil_div(layout->height, step));
    for (std::size_t y = 0; y < layout->height; y += step) {
        for (std::size_t x = 0; x < layout->width; x += step) {
            for (std::size_t channel = 0; channel < layout->channels; ++channel) {
                const double value = input[layout->index(y, x, channel)];
                text += "0123456789abcdef"[std::lround((value - lowest) * gain) & 15];
            }
        }
    }
    return text;
}

}  // namespace coinsim
