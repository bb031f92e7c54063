// The transaction of the network pipeline: many work items, and what is known of them so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <coinsim/core/scratch.hpp>
#include <coinsim/models/crossbar/schedule.hpp>

namespace coinsim {

/// A value that does not depend on coins is held once for each input.
struct Tensor {
    const float* values = nullptr;  ///< A cache line past the last may be read.
    std::size_t width = 0;
    bool per_sample = false;
};

/// A layer's inputs as integers. Each is cut into digits with its sign, the lowest digit first.
struct RowCodes {
    Scratch<std::int16_t> storage;
    std::int16_t* values = nullptr;  ///< [digit][vector][stride]
    std::size_t digits = 1;
    int digit_bits = 8;
    std::size_t vectors = 0;
    std::size_t stride = 0;
    bool per_sample = false;
    float step = 1;  ///< What one unit of the lowest digit stands for.

    void resize(std::size_t new_vectors, std::size_t rows);
    std::int16_t* vector(std::size_t digit, std::size_t index) const {
        return values + (digit * vectors + index) * stride;
    }
};

/// A layer's column sums, as whole numbers. The readout leaves their total in part 0.
struct ColumnSums {
    Scratch<float> storage;
    float* values = nullptr;  ///< [part][vector][stride]
    std::size_t parts = 1;
    std::size_t vectors = 0;
    std::size_t stride = 0;

    void resize(std::size_t new_parts, std::size_t new_vectors, std::size_t columns);
    float* vector(std::size_t part, std::size_t index) const {
        return values + (part * vectors + index) * stride;
    }
};

struct Block : Extent {
    std::uint64_t first_slot = 0;
    bool fresh_coins = true;
    bool opens_slots = true;  ///< False if an earlier block has used the same flips.
    /// Modules count their events, but compute nothing.
    bool count_only = false;
    /// For each input of the run, the sample at which it stops. The vote counter lowers it.
    std::span<const std::uint32_t> stop_sample;

    std::vector<Tensor> tensors;
    RowCodes codes;
    ColumnSums sums;

    /// `input` counts from the block's first.
    std::size_t live_samples(std::size_t input) const;
    std::uint64_t live_items() const;
    /// The slots whose coins this block uses.
    std::size_t slots() const { return fresh_coins ? items() : samples; }
    /// Those of them that it must pay for.
    std::uint64_t live_slots() const;

    /// Which row of a tensor holds `item`.
    std::size_t row_of(std::size_t item, bool per_sample) const {
        return per_sample ? item : item / samples;
    }
    std::span<const float> values_of(std::size_t tensor, std::size_t item) const;
    /// Sums one count for each item, or for each input, over the live items.
    std::uint64_t sum_live(std::span<const std::uint32_t> counts, bool per_sample) const;
};

}  // namespace coinsim
