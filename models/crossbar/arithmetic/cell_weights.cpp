#include <algorithm>

#include <coinsim/core/integers.hpp>
#include <coinsim/models/crossbar/arithmetic/cell_weights.hpp>

namespace coinsim {

CellWeights::CellWeights(const SampledLayer& layer)
    : strips(ceil_div(layer.columns, patch_width)),
      rows(layer.physical_rows()),
      values(strips * rows * patch_width),
      any_negative(
          std::ranges::any_of(layer.weights, [](std::int8_t weight) { return weight < 0; })) {
    for (std::size_t row = 0; row < rows; ++row) {
        const std::int8_t* weights = &layer.weights[row / layer.coins_per_synapse * layer.columns];
        for (std::size_t column = 0; column < layer.columns; column += patch_width) {
            std::copy_n(weights + column, std::min(patch_width, layer.columns - column),
                        &values[offset(column / patch_width, row)]);
        }
    }
}

}  // namespace coinsim
