#include <algorithm>
#include <numeric>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/coin_field.hpp>
#include <coinsim/devices/flipping/build_patch.hpp>
#include <coinsim/devices/mitigations/von_neumann.hpp>

namespace coinsim {
namespace {

/// Strips of columns are cut into bands until a patch's leading bytes fit the first-level cache,
/// and until even a narrow array has work for several threads.
std::vector<Region> cut_into_patches(const ArrayShape& shape) {
    constexpr std::size_t most_rows = 1024;
    constexpr std::size_t fewest_rows = 192;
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

void write_bits(const Coin* __restrict coins, std::size_t count, std::uint8_t* __restrict bits) {
    const auto bit = [](Coin coin) { return coin & 1; };
    if (count == patch_width) {  // A fixed length makes it one vector operation.
        std::transform(coins, coins + patch_width, bits, bit);
    } else {
        std::transform(coins, coins + count, bits, bit);
    }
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
        if (region.array.columns == patch_width && region.array.rows == region.rows) {
            write_bits(coins, count * region.padded_cells(), &bits[done * region.padded_cells()]);
            continue;
        }
        const Coin* from = coins;
        for (std::size_t flip = done; flip < done + count; ++flip) {
            for (std::size_t row = 0; row < region.rows; ++row, from += patch_width) {
                const std::size_t line = flip * region.array.rows + region.first_row + row;
                write_bits(from, region.columns,
                           &bits[line * region.array.columns + region.first_column]);
            }
        }
    }
}

}  // namespace

CoinField::CoinField(const Device& device, const CoinProgram& program) : shape_(program.shape) {
    const std::vector<Region> regions = cut_into_patches(shape_);
    std::vector<BuiltPatch> built(regions.size());
    parallel_for(regions.size(), [&](std::size_t index) {
        built[index] = build_patch(device, program, regions[index]);
    });
    for (BuiltPatch& part : built) {
        saturated_cells_ += part.saturated_cells;
        mean_square_drive_ += part.square_drives / static_cast<double>(shape_.cells());
        if (device.conditioning().von_neumann) {
            auto paired = std::make_unique<VonNeumannPatch>(std::move(part.patch),
                                                            !device.source().is_adjustable());
            paired_.push_back(paired.get());
            part.patch = std::move(paired);
        }
        patches_.push_back(std::move(part.patch));
    }
}

void CoinField::idle_until(std::uint64_t interval) {
    for (VonNeumannPatch* patch : paired_) {
        patch->skip_to(interval * Conditioning::flips_per_paired_coin);
    }
}

IntervalsTaken CoinField::intervals_taken(std::uint64_t coins) {
    if (paired_.empty()) {
        return {static_cast<double>(coins), static_cast<double>(coins)};
    }
    IntervalsTaken taken;
    for (VonNeumannPatch* patch : paired_) {
        const double intervals =
            static_cast<double>(patch->flips_for(coins)) / Conditioning::flips_per_paired_coin;
        const auto cells = static_cast<double>(patch->region().rows * patch->region().columns);
        taken.longest = std::max(taken.longest, intervals);
        taken.worst_lag = std::max(taken.worst_lag, static_cast<double>(patch->worst_lag()) /
                                                        Conditioning::flips_per_paired_coin);
        taken.mean += intervals * cells / static_cast<double>(shape_.cells());
    }
    return taken;
}

void CoinField::for_each_patch(
    std::size_t count,
    const std::function<void(std::size_t, std::size_t, std::size_t)>& task) const {
    const bool any_order = std::ranges::all_of(patches_, &CoinPatch::is_stateless);
    const std::size_t shares = any_order ? std::min(count, thread_count()) : 1;
    parallel_for(shares * patches_.size(), [&](std::size_t index) {
        const std::size_t share = index / patches_.size();
        task(index % patches_.size(), share * count / shares, (share + 1) * count / shares);
    });
}

void CoinField::flip_all(std::uint64_t first_flip, std::span<std::uint8_t> bits) {
    parallel_for(patches_.size(),
                 [&](std::size_t index) { flip_whole_patch(*patches_[index], first_flip, bits); });
}

}  // namespace coinsim
