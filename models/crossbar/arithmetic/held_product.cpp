#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include <coinsim/core/parallel.hpp>
#include <coinsim/models/crossbar/arithmetic/held_product.hpp>
#include <coinsim/models/crossbar/arithmetic/integer_product_kernel.hpp>
#include <coinsim/models/crossbar/arithmetic/subset_sum_kernel.hpp>
#include <coinsim/models/crossbar/arithmetic/ternary_product_kernel.hpp>

namespace coinsim {
namespace {

/// The most values in any column of a strip that are ±1 rather than 0.
std::size_t fullest_column(const std::int8_t* strip, std::size_t rows) {
    std::array<std::uint32_t, patch_width> counts{};
    for (std::size_t first = 0; first < rows; first += 255) {
        // Each word holds eight counts of a byte.
        std::array<std::uint64_t, patch_width / 8> words{};
        for (std::size_t row = first; row < std::min(rows, first + 255); ++row) {
            for (std::size_t i = 0; i < words.size(); ++i) {
                std::uint64_t values = 0;
                std::memcpy(&values, strip + row * patch_width + 8 * i, sizeof values);
                words[i] += values & 0x0101010101010101;
            }
        }
        const auto narrow = std::bit_cast<std::array<std::uint8_t, patch_width>>(words);
        std::ranges::transform(counts, narrow, counts.begin(), std::plus());
    }
    return std::ranges::max(counts);
}

}  // namespace

/// Tables pay once enough columns read each of them, and enough vectors fill their lanes.
HeldProduct::Kernel HeldProduct::kernel_for(const Block& block) const {
    const SampledLayer& layer = tiling_.layer;
    if (layer.weight_bits > 1 || layer.coins_per_synapse > 1) {
        return Kernel::integers;
    }
    const std::size_t columns = layer.columns * (block.codes.per_sample ? 1 : block.samples);
    const std::size_t vectors = layer.uses * (block.fresh_coins ? 1 : block.inputs);
    return columns >= 128 && vectors >= 20 ? Kernel::tables : Kernel::ternary;
}

void HeldProduct::sample(CoinField& field, const Block& block) {
    kernel_ = kernel_for(block);
    matrices_ = block.slots();
    std::int8_t* matrices = sampled_.reserve(matrices_ * weights_.values.size());

    field.for_each_patch(matrices_, [&](std::size_t index, std::size_t begin, std::size_t end) {
        sample_patch(*field.patches()[index], block.first_slot + begin, end - begin,
                     matrices + begin * weights_.values.size());
    });
    pack(matrices);
    if (kernel_ == Kernel::tables) {
        std::vector<std::size_t> fullest(matrices_ * weights_.strips);
        parallel_by_size(
            fullest.size(), weights_.rows * patch_width, [&](std::size_t begin, std::size_t end) {
                for (std::size_t strip = begin; strip < end; ++strip) {
                    fullest[strip] =
                        fullest_column(matrices + weights_.offset(strip, 0), weights_.rows);
                }
            });
        fullest_column_ = std::ranges::max(fullest);
    }
}

void HeldProduct::hold_weights() {
    fixed_ = true;
    matrices_ = 1;
    pack(weights_.values.data());
}

void HeldProduct::sample_patch(CoinPatch& patch, std::uint64_t first_flip, std::size_t flips,
                               std::int8_t* matrices) const {
    const Region& region = patch.region();
    std::vector<std::uint32_t> rows(region.rows);
    std::iota(rows.begin(), rows.end(), 0);
    const std::size_t cells = region.padded_cells();
    thread_local Scratch<Coin> scratch;
    Coin* coins = scratch.reserve(cells + coin_slack);
    const std::int8_t* weights = &weights_.values[weights_.offset(region)];
    for (std::size_t matrix = 0; matrix < flips; ++matrix) {
        patch.flip({rows, first_flip + matrix}, coins);
        std::transform(
            coins, coins + cells, weights,
            matrices + matrix * weights_.values.size() + weights_.offset(region),
            [](Coin coin, std::int8_t weight) { return static_cast<std::int8_t>(coin & weight); });
    }
}

void HeldProduct::pack(const std::int8_t* matrices) {
    const std::size_t strips = weights_.strips;
    const std::size_t replicas = tiling_.layer.coins_per_synapse;
    const std::size_t count =
        matrices_ + (kernel_ == Kernel::tables && weights_.any_negative ? 1 : 0);
    const auto size_of = kernel_ == Kernel::tables    ? subset_index_size
                         : kernel_ == Kernel::ternary ? row_quad_size
                                                      : row_pair_size;
    packed_size_ = size_of(tiling_.segment_rows(), strips);
    packed_ = packed_storage_.reserve(packed_offset(count, 0));
    parallel_by_size(
        count * strips, weights_.rows * patch_width, [&](std::size_t begin, std::size_t end) {
            for (std::size_t task = begin; task < end; ++task) {
                const std::size_t matrix = task / strips;
                for (std::size_t segment = 0; segment < tiling_.segments(); ++segment) {
                    const std::size_t offset =
                        weights_.offset(task % strips, segment * tiling_.segment_rows() * replicas);
                    const StripOfMatrix strip{
                        matrix < matrices_ ? matrices + matrix * weights_.values.size() + offset
                                           : nullptr,
                        rows_of(segment), task % strips, strips};
                    std::int16_t* packed = packed_ + packed_offset(matrix, segment);
                    if (kernel_ == Kernel::tables) {
                        pack_subset_indices(strip, &weights_.values[offset], packed);
                    } else if (kernel_ == Kernel::ternary) {
                        pack_row_quads(strip, packed);
                    } else {
                        pack_row_pairs(strip, replicas, packed);
                    }
                }
            }
        });
}

std::size_t HeldProduct::rows_of(std::size_t segment) const {
    return std::min(tiling_.segment_rows(), tiling_.layer.rows - segment * tiling_.segment_rows());
}

void HeldProduct::multiply(Block& block) const {
    block.sums.resize(tiling_.parts(), block.items() * tiling_.layer.uses, tiling_.layer.columns);
    const std::vector<Task> tasks = cut_into_tasks(block);
    const std::size_t work = tasks[0].vectors * tasks[0].samples * weights_.values.size() / 32;
    parallel_by_size(tasks.size(), work + 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            for (std::size_t part = 0; part < tiling_.parts(); ++part) {
                run(block, tasks[index], part / tiling_.segments(), part % tiling_.segments());
            }
        }
    });
}

/// Tasks follow the order of the items, as the other stages do. Each thread then finds most of its
/// codes in its own cache.
std::vector<HeldProduct::Task> HeldProduct::cut_into_tasks(const Block& block) const {
    constexpr std::size_t most_shared_samples = 8;
    const std::size_t samples = fixed_ ? 1 : block.samples;
    const std::size_t together = block.codes.per_sample ? 1 : most_shared_samples;
    const std::size_t uses = tiling_.layer.uses;
    const std::size_t all_vectors = (fixed_ ? block.items() : block.inputs) * uses;
    const std::size_t run = block.fresh_coins && !fixed_ ? uses : round_up(uses, batch_vectors);
    std::vector<Task> tasks;
    for (std::size_t first = 0; first < all_vectors; first += run) {
        const std::size_t end = std::min(all_vectors, first + run);
        for (std::size_t sample = 0; sample < samples; sample += together) {
            for (std::size_t vector = first; vector < end; vector += batch_vectors) {
                tasks.push_back({vector, std::min(batch_vectors, end - vector), sample,
                                 std::min(together, samples - sample)});
            }
        }
    }
    return tasks;
}

void HeldProduct::run(const Block& block, const Task& task, std::size_t digit,
                      std::size_t segment) const {
    const std::size_t uses = tiling_.layer.uses;
    const std::size_t samples = fixed_ ? 1 : block.samples;
    std::size_t input = task.first_vector / uses;
    const std::size_t matrix =
        (block.fresh_coins && !fixed_ ? input * samples : 0) + task.first_sample;
    const std::size_t first_row = segment * tiling_.segment_rows();
    const std::size_t part = digit * tiling_.segments() + segment;
    VectorBatch batch;  // Zeroing its lists would take as long as filling them.
    batch.vectors = task.vectors;
    batch.rows = rows_of(segment);
    batch.strips = weights_.strips;
    batch.matrices = task.samples;
    batch.packed = packed_ + packed_offset(matrix, segment);
    batch.packed_stride = packed_offset(1, 0);
    batch.sums_stride = uses * block.sums.stride;
    std::size_t use = task.first_vector % uses;
    for (std::size_t i = 0; i < task.vectors; ++input, use = 0) {
        const std::size_t item = input * samples + task.first_sample;
        const std::int16_t* codes =
            block.codes.vector(digit, (block.codes.per_sample ? item : input) * uses + use);
        float* sums = block.sums.vector(part, item * uses + use);
        for (const std::size_t end = std::min(task.vectors, i + uses - use); i < end; ++i) {
            batch.inputs[i] = codes + first_row;
            batch.sums[i] = sums;
            codes += block.codes.stride;
            sums += block.sums.stride;
        }
    }
    if (kernel_ == Kernel::tables) {
        subset_sums(batch,
                    {weights_.any_negative ? packed_ + packed_offset(matrices_, segment) : nullptr,
                     fullest_column_});
    } else if (kernel_ == Kernel::ternary) {
        ternary_product(batch);
    } else {
        integer_product(batch);
    }
}

}  // namespace coinsim
