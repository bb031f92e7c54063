// Where a patch of cells lies in its array.
#pragma once

#include <cstddef>
#include <cstdint>

namespace coinsim {

/// One 128-bit random block flips this many neighbouring cells of a row.
inline constexpr std::size_t patch_width = 16;

struct ArrayShape {
    std::size_t rows = 1;
    std::size_t columns = 1;
    std::size_t tile_rows = 256;
    std::size_t tile_columns = 256;

    std::size_t cells() const { return rows * columns; }
};

/// A patch is stored row by row, `patch_width` cells a row. Those past `columns` are padding.
struct Region {
    ArrayShape array;
    std::size_t first_row = 0;
    std::size_t rows = 0;
    std::size_t first_column = 0;
    std::size_t columns = 0;

    std::size_t padded_cells() const { return rows * patch_width; }

    /// Numbers the patch's first row among all such rows of the array. Random streams are keyed
    /// by it, so they do not depend on how the array is cut into patches or tiles.
    std::uint64_t first_group() const {
        return first_column / patch_width * array.rows + first_row;
    }
};

}  // namespace coinsim
