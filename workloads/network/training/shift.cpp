#include <algorithm>

#include <coinsim/workloads/network/training/shift.hpp>

namespace coinsim {

void shift_pictures(Matrix& batch, const PictureLayout& picture, double chance,
                    const RandomStream& stream) {
    std::vector<float> draws(batch.rows);
    stream.uniforms(0, 0, draws);
    for (std::size_t item = 0; item < batch.rows; ++item) {
        if (draws[item] >= chance) {
            continue;
        }
        const auto direction = static_cast<int>(4 * draws[item] / chance);
        const bool is_vertical = direction < 2;
        const std::size_t step = is_vertical ? picture.index(1, 0, 0) : picture.index(0, 1, 0);
        const std::size_t run = step * (is_vertical ? picture.height : picture.width);
        const std::span<float> values = batch.row_range(item, 1);
        for (auto first = values.begin(); first != values.end(); first += run) {
            if (direction % 2 == 0) {
                std::copy(first + step, first + run, first);
            } else {
                std::copy_backward(first, first + run - step, first + run);
            }
        }
    }
}

}  // namespace coinsim
