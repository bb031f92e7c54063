#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <vector>

#include <coinsim/devices/cells.hpp>
#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {
namespace {

using Draw = void (RandomStream::*)(std::uint64_t, std::uint64_t, std::span<float>) const;

/// Draws for each run of consecutive rows at once.
std::span<const float> draw_for_cells(const Cells& cells, const RandomStream& stream, Draw draw,
                                      std::vector<float>& values) {
    values.resize(cells.size());
    const std::span<const std::uint32_t> rows = cells.rows;
    for (std::size_t begin = 0, end = 1; begin < rows.size(); begin = end++) {
        while (end < rows.size() && rows[end] == rows[end - 1] + 1) {
            ++end;
        }
        (stream.*draw)(cells.update, (cells.region.first_group() + rows[begin]) * patch_width,
                       std::span(values).subspan(begin * patch_width, (end - begin) * patch_width));
    }
    return values;
}

void share_along_rows(const Cells& cells, const RandomStream& stream, std::span<float> values) {
    thread_local std::vector<float> of_row;
    const auto [top, bottom] = std::ranges::minmax(cells.rows);
    const std::size_t first = (cells.region.first_row + top) / 4 * 4;
    of_row.resize(cells.region.first_row + bottom + 1 - first);
    stream.gaussians(cells.update, first, of_row);
    for (std::size_t cell = 0; cell < values.size(); cell += patch_width) {
        std::fill_n(&values[cell], patch_width, of_row[cells.row(cell) - first]);
    }
}

using RowOfValues = std::array<float, patch_width>;

/// The numbers across the region in one band of blocks, each `width` columns wide.
RowOfValues draw_band(const Cells& cells, const RandomStream& stream, std::size_t band,
                      std::size_t width) {
    const std::size_t first = cells.region.first_column / width / 4 * 4;
    std::array<float, patch_width + 4> of_block{};
    const std::size_t count = cells.column(patch_width - 1) / width - first + 1;
    stream.gaussians(cells.update, (band << 32) + first, std::span(of_block).first(count));
    RowOfValues row;
    std::size_t block = cells.region.first_column / width;
    for (std::size_t i = 0; i < patch_width; ++i) {
        block += cells.column(i) == (block + 1) * width ? 1 : 0;
        row[i] = of_block[block - first];
    }
    return row;
}

void share_in_blocks(const Cells& cells, const RandomStream& stream, std::size_t height,
                     std::size_t width, std::span<float> values) {
    RowOfValues shared{};
    std::size_t top = 0;
    std::size_t bottom = 0;
    for (std::size_t cell = 0; cell < values.size(); cell += patch_width) {
        if (const std::size_t row = cells.row(cell); row < top || row >= bottom) {
            shared = draw_band(cells, stream, row / height, width);
            top = row / height * height;
            bottom = top + height;
        }
        std::memcpy(&values[cell], shared.data(), sizeof shared);
    }
}

}  // namespace

std::span<const float> Cells::gaussians(std::uint64_t draw) const {
    thread_local std::vector<float> values;
    return draw_for_cells(*this, stream.child(2 * draw + 1), &RandomStream::gaussians, values);
}

std::span<const float> Cells::uniforms(std::uint64_t draw) const {
    thread_local std::vector<float> values;
    return draw_for_cells(*this, stream.child(2 * draw), &RandomStream::uniforms, values);
}

std::span<const float> Cells::shared_gaussians(Sharing sharing) const {
    thread_local std::vector<float> values;
    values.resize(size());
    const ArrayShape& array = region.array;
    if (sharing == Sharing::row && !rows.empty()) {
        share_along_rows(*this, stream, values);
    } else if (sharing == Sharing::tile) {
        share_in_blocks(*this, stream, array.tile_rows, array.tile_columns, values);
    } else {
        const std::size_t width = sharing == Sharing::column ? 1 : array.columns;
        share_in_blocks(*this, stream, array.rows, width, values);
    }
    return values;
}

void Cells::add_to_logit(std::span<const float> shift, float scale) const {
    shift_logits(probability, shift, scale);
}

void Cells::add_to_drive(std::span<const float> shift, float scale) const {
    if (drive == nullptr) {
        throw std::logic_error("add_to_drive needs a coin source that has a drive");
    }
    drive->curve(kelvin)->add_to_drive(probability, shift, scale);
}

}  // namespace coinsim
