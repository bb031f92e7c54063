#include <algorithm>

#include <coinsim/core/parallel.hpp>
#include <coinsim/models/crossbar/arithmetic/activation_kernel.hpp>
#include <coinsim/models/crossbar/arithmetic/fresh_product.hpp>
#include <coinsim/models/crossbar/arithmetic/masked_sum_kernel.hpp>

namespace coinsim {

/// Each band of patches has its own copy of the sums, so that patches never write to one place.
void FreshProduct::multiply(CoinField& field, Block& block) {
    const auto patches = field.patches();
    bands_.resize(patches.size() / weights_.strips);
    std::ranges::transform(patches.first(bands_.size()), bands_.begin(),
                           [](const auto& patch) { return patch->region(); });

    const std::size_t sources = block.codes.vectors;
    driven_ = driven_storage_.reserve(sources * weights_.rows);
    driven_counts_.resize(sources * bands_.size());
    parallel_by_size(sources, weights_.rows, [&](std::size_t begin, std::size_t end) {
        for (std::size_t source = begin; source < end; ++source) {
            list_driven_rows(block.codes, source);
        }
    });

    block.sums.resize(bands_.size() * tiling_.parts(), block.items() * tiling_.layer.uses,
                      tiling_.layer.columns);
    field.for_each_patch(block.inputs, [&](std::size_t index, std::size_t begin, std::size_t end) {
        for (std::size_t input = begin; input < end; ++input) {
            multiply_input(*patches[index], index % bands_.size(), block, input);
        }
    });
    block.sums.parts = tiling_.parts();
    add_bands(block.sums);
}

void FreshProduct::list_driven_rows(const RowCodes& codes, std::size_t source) {
    const std::size_t replicas = tiling_.layer.coins_per_synapse;
    const std::int16_t* driven = codes.vector(0, source);
    thread_local std::vector<std::int16_t> any_digit;
    if (codes.digits > 1 || replicas > 1) {
        any_digit.assign(weights_.rows, 0);
        for (std::size_t digit = 0; digit < codes.digits; ++digit) {
            const std::int16_t* digits = codes.vector(digit, source);
            for (std::size_t row = 0; row < tiling_.layer.rows; ++row) {
                any_digit[row] = static_cast<std::int16_t>(any_digit[row] | digits[row]);
            }
        }
        for (std::size_t row = tiling_.layer.rows; replicas > 1 && row-- > 0;) {
            std::fill_n(&any_digit[row * replicas], replicas, std::int16_t{any_digit[row]});
        }
        driven = any_digit.data();
    }
    for (std::size_t band = 0; band < bands_.size(); ++band) {
        const std::size_t first = bands_[band].first_row;
        driven_counts_[source * bands_.size() + band] = list_nonzero(
            driven + first, bands_[band].rows, driven_ + source * weights_.rows + first);
    }
}

void FreshProduct::multiply_input(CoinPatch& patch, std::size_t band, const Block& block,
                                  std::size_t input) const {
    const std::size_t uses = tiling_.layer.uses;
    const std::size_t first = input * block.samples * uses;
    const std::size_t live = block.live_samples(input) * uses;
    if (!block.codes.per_sample && uses == 1) {
        multiply_run(patch, band, block, {input, first, live});
        return;
    }
    for (std::size_t vector = first; vector < first + live; ++vector) {
        const std::size_t source = block.codes.per_sample ? vector : input * uses + vector % uses;
        multiply_run(patch, band, block, {source, vector, 1});
    }
}

void FreshProduct::multiply_run(CoinPatch& patch, std::size_t band, const Block& block,
                                const Run& run) const {
    const Region& region = patch.region();
    const std::size_t replicas = tiling_.layer.coins_per_synapse;
    const std::span<const std::uint32_t> rows(
        driven_ + run.source * weights_.rows + region.first_row,
        driven_counts_[run.source * bands_.size() + band]);
    const std::size_t segments = tiling_.segments();
    const std::size_t segment_rows = tiling_.segment_rows() * replicas;
    thread_local Scratch<Coin> scratch;
    Coin* coins = scratch.reserve(masked_sum_flips * region.padded_cells() + coin_slack);

    MaskedSums job{
        .coins = coins,
        .rows = rows,
        .weights = &weights_.values[weights_.offset(region)],
        .first_row = region.first_row,
        .replicas = replicas,
        .largest_term = ((1 << block.codes.digit_bits) - 1) * tiling_.layer.full_weight(),
        .sums_stride = block.sums.stride};
    for (std::size_t done = 0; done < run.vectors; done += masked_sum_flips) {
        const std::size_t vector = run.first_vector + done;
        job.flips = std::min(masked_sum_flips, run.vectors - done);
        // A strip's sums lie far apart, so they are fetched while the coins are drawn.
        for (std::size_t flip = 0; flip < job.flips; ++flip) {
            __builtin_prefetch(
                block.sums.vector(band * block.codes.digits * segments, vector + flip) +
                    region.first_column,
                1);
        }
        if (!rows.empty()) {
            patch.flip({rows, block.first_slot * tiling_.layer.uses + vector, job.flips}, coins);
        }
        job.end = 0;
        for (std::size_t segment = 0; segment < segments; ++segment) {
            const std::size_t limit =
                std::max((segment + 1) * segment_rows, region.first_row) - region.first_row;
            job.begin = job.end;
            job.end =
                segments == 1 ? rows.size() : std::ranges::lower_bound(rows, limit) - rows.begin();
            for (std::size_t digit = 0; digit < block.codes.digits; ++digit) {
                const std::size_t part = (band * block.codes.digits + digit) * segments + segment;
                masked_sums(job, block.codes.vector(digit, run.source),
                            block.sums.vector(part, vector) + region.first_column);
            }
        }
    }
}

void FreshProduct::add_bands(const ColumnSums& sums) const {
    if (bands_.size() == 1) {
        return;
    }
    parallel_by_size(sums.parts * sums.vectors, bands_.size() * sums.stride,
                     [&](std::size_t begin, std::size_t end) {
                         for (std::size_t band = 1; band < bands_.size(); ++band) {
                             add_scaled(sums.vector(band * sums.parts, begin), 1,
                                        sums.vector(0, begin), (end - begin) * sums.stride);
                         }
                     });
}

}  // namespace coinsim
