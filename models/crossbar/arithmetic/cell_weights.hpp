// A layer's weights, laid out as its coins are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <coinsim/devices/region.hpp>
#include <coinsim/models/crossbar/plan.hpp>

namespace coinsim {

struct CellWeights {
    explicit CellWeights(const SampledLayer& layer);

    std::size_t strips;
    std::size_t rows;                 ///< Physical rows.
    std::vector<std::int8_t> values;  ///< [strip][row][patch_width], padded with zeros.
    bool any_negative;

    std::size_t offset(std::size_t strip, std::size_t row) const {
        return (strip * rows + row) * patch_width;
    }
    std::size_t offset(const Region& region) const {
        return offset(region.first_column / patch_width, region.first_row);
    }
};

}  // namespace coinsim
