#include <algorithm>
#include <atomic>
#include <numeric>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/chain_patch.hpp>
#include <coinsim/devices/coin_field.hpp>

namespace coinsim {
namespace {

/// Strips of columns are cut into bands until a patch's thresholds fit the first-level cache,
/// and until even a narrow array has work for several threads.
std::vector<Region> cut_into_patches(const ArrayShape& shape) {
    constexpr std::size_t most_rows = 1024;
    constexpr std::size_t fewest_rows = 96;
    constexpr std::size_t wanted_patches = 4;
    const std::size_t strips = ceil_div(shape.columns, patch_width);
    const std::size_t bands =
        std::max(ceil_div(shape.rows, most_rows),
                 std::min(ceil_div(wanted_patches, strips), shape.rows / fewest_rows));
    const std::size_t band_rows = ceil_div(shape.rows, bands);
    std::vector<Region> regions;
    for (std::size_t column = 0; column < shape.columns; column += patch_width) {
        for (std::size_t row = 0; row < shape.rows; row += band_rows) {
            regions.push_back({shape, row, std::min(band_rows, shape.rows - row), column,
                               std::min(patch_width, shape.columns - column)});
        }
    }
    return regions;
}

struct ProgrammedCells {
    std::vector<float> probability;
    std::uint64_t saturated = 0;
};

ProgrammedCells program_cells(const BiasPrecision& precision, const CoinProgram& program,
                              const Region& region) {
    std::vector<float> uniforms(region.padded_cells());
    program.stream.child("rounding").uniforms(0, region.first_group() * patch_width, uniforms);
    const float lowest = precision.programmed(0, 0.5);
    const float highest = precision.programmed(1, 0.5);
    const std::size_t stride = program.probability.size() == 1 ? 0 : 1;
    ProgrammedCells cells{std::vector<float>(region.padded_cells(), lowest)};
    for (std::size_t row = 0; row < region.rows; ++row) {
        const std::size_t first =
            (region.first_row + row) * region.array.columns + region.first_column;
        for (std::size_t column = 0; column < region.columns; ++column) {
            const std::size_t cell = row * patch_width + column;
            const float p = precision.programmed(program.probability[stride * (first + column)],
                                                 uniforms[cell]);
            cells.probability[cell] = p;
            cells.saturated += p == lowest || p == highest ? 1 : 0;
        }
    }
    return cells;
}

void flip_whole_patch(CoinPatch& patch, std::uint64_t first_flip, std::span<std::uint8_t> bits) {
    const Region region = patch.region();
    std::vector<std::uint32_t> rows(region.rows);
    std::iota(rows.begin(), rows.end(), 0);
    const std::size_t flips = bits.size() / region.array.cells();
    const std::size_t batch = ceil_div(512, region.rows);
    thread_local Scratch<Coin> scratch;
    Coin* coins = scratch.reserve(batch * region.padded_cells() + coin_slack);
    for (std::size_t done = 0; done < flips; done += batch) {
        const std::size_t count = std::min(batch, flips - done);
        patch.flip({rows, first_flip + done, count}, coins);
        const Coin* from = coins;
        for (std::size_t flip = done; flip < done + count; ++flip) {
            for (std::size_t row = 0; row < region.rows; ++row, from += patch_width) {
                const std::size_t line = flip * region.array.rows + region.first_row + row;
                std::transform(from, from + region.columns,
                               &bits[line * region.array.columns + region.first_column],
                               [](Coin coin) { return coin & 1; });
            }
        }
    }
}

}  // namespace

CoinField::CoinField(const Device& device, const CoinProgram& program) : shape_(program.shape) {
    const std::vector<Region> regions = cut_into_patches(shape_);
    const std::vector<Chosen<CellModel>> models = device.models();
    const BiasPrecision precision = device.precision();
    std::atomic<std::uint64_t> saturated = 0;
    patches_.resize(regions.size());
    parallel_for(regions.size(), [&](std::size_t index) {
        const Region& region = regions[index];
        ProgrammedCells cells = program_cells(precision, program, region);
        saturated += cells.saturated;
        CellPipeline pipeline(models, region, program.flip_interval_s, program.stream,
                              std::move(cells.probability));
        patches_[index] = std::make_unique<ChainPatch>(region, std::move(pipeline),
                                                       program.stream.child("flips"));
    });
    saturated_cells_ = saturated;
}

void CoinField::flip_all(std::uint64_t first_flip, std::span<std::uint8_t> bits) {
    parallel_for(patches_.size(),
                 [&](std::size_t index) { flip_whole_patch(*patches_[index], first_flip, bits); });
}

}  // namespace coinsim
