// Column sums when many vectors meet one sampled matrix.
#pragma once

#include <cstdint>
#include <vector>

#include <coinsim/devices/coin_field.hpp>
#include <coinsim/models/crossbar/arithmetic/cell_weights.hpp>
#include <coinsim/models/crossbar/arithmetic/vector_batch.hpp>
#include <coinsim/models/crossbar/block.hpp>
#include <coinsim/models/crossbar/tiling.hpp>

namespace coinsim {

class HeldProduct {
public:
    HeldProduct(const Tiling& tiling, const CellWeights& weights)
        : tiling_(tiling), weights_(weights) {}

    /// Flips the coins for each of the block's slots, and holds the matrices that result.
    void sample(CoinField& field, const Block& block);
    /// Holds the weights themselves, for every slot.
    void hold_weights();

    /// Fills `block.sums` from `block.codes`.
    void multiply(Block& block) const;

    std::size_t bytes_per_matrix() const { return 3 * weights_.values.size(); }

private:
    enum class Kernel { integers, ternary, tables };

    /// The vectors of some inputs, which meet the matrices of some samples.
    struct Task {
        std::size_t first_vector;  ///< Counts the uses of each input.
        std::size_t vectors;
        std::size_t first_sample;
        std::size_t samples;
    };

    Kernel kernel_for(const Block& block) const;
    void sample_patch(CoinPatch& patch, std::uint64_t first_flip, std::size_t flips,
                      std::int8_t* matrices) const;
    void pack(const std::int8_t* matrices);
    std::vector<Task> cut_into_tasks(const Block& block) const;
    void run(const Block& block, const Task& task, std::size_t digit, std::size_t segment) const;
    std::size_t rows_of(std::size_t segment) const;
    std::size_t packed_offset(std::size_t matrix, std::size_t segment) const {
        return (matrix * tiling_.segments() + segment) * packed_size_;
    }

    Tiling tiling_;
    const CellWeights& weights_;
    bool fixed_ = false;
    Kernel kernel_ = Kernel::integers;
    std::size_t matrices_ = 0;
    std::size_t fullest_column_ = 0;
    Scratch<std::int8_t> sampled_;
    /// [matrix][segment], as the chosen kernel reads them. Tables have one matrix more, last, that
    /// marks the negative weights.
    Scratch<std::int16_t> packed_storage_;
    std::int16_t* packed_ = nullptr;
    std::size_t packed_size_ = 0;
};

}  // namespace coinsim
