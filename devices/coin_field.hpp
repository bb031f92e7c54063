// The cells of one array of devices, programmed and ready to flip.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/coin_patch.hpp>
#include <coinsim/devices/device.hpp>

namespace coinsim {

struct CoinProgram {
    ArrayShape shape;
    std::span<const float> probability;  ///< As requested: rows × columns, or one for all.
    double flip_interval_s = 1e-9;       ///< Flip n happens at n times this.
    RandomStream stream;                 ///< Decides both the chip and its flips.
    double clock_period_s = 1e-9;        ///< No device flips faster than this, even for a trim.
    /// Places the array's cells among those of all arrays in the run. 0 cells: it is the only one.
    std::uint64_t first_cell = 0;
    std::uint64_t cells_in_run = 0;
};

/// How many flip intervals some coins took. Only von Neumann pairing makes it differ from their
/// number.
struct IntervalsTaken {
    double longest = 0;    ///< In the slowest patch.
    double mean = 0;       ///< Over the cells.
    double worst_lag = 0;  ///< The most by which any coin was late, at one coin an interval.
};

class VonNeumannPatch;

class CoinField {
public:
    CoinField(const Device& device, const CoinProgram& program);

    const ArrayShape& shape() const { return shape_; }

    /// The patches of one strip of columns are consecutive, top to bottom. The cut depends on
    /// the array's rows and columns alone.
    std::span<const std::unique_ptr<CoinPatch>> patches() const { return patches_; }

    /// Calls `task(patch, begin, end)`, on several threads, until each patch has seen all of
    /// `count` things that follow one another in time. Where patches have no state, a thread keeps
    /// to its own share of the things, which then stay in its cache.
    void for_each_patch(
        std::size_t count,
        const std::function<void(std::size_t, std::size_t, std::size_t)>& task) const;

    /// Writes bits[flip][row][column] as 0 or 1, for as many whole flips as fit.
    void flip_all(std::uint64_t first_flip, std::span<std::uint8_t> bits);

    /// How many cells are set to an end of the device's range.
    std::uint64_t saturated_cells() const { return saturated_cells_; }
    /// In V² or A², over the cells; 0 for a source with no drive.
    double mean_square_drive() const { return mean_square_drive_; }

    /// Von Neumann coins are asked for by their number and not by their time, so the field must
    /// be told when it has stood idle until the start of `interval`.
    void idle_until(std::uint64_t interval);

    /// For the first `coins` of every cell, which include all that were asked for so far.
    IntervalsTaken intervals_taken(std::uint64_t coins);

private:
    ArrayShape shape_;
    std::vector<std::unique_ptr<CoinPatch>> patches_;
    std::uint64_t saturated_cells_ = 0;
    double mean_square_drive_ = 0;
    std::vector<VonNeumannPatch*> paired_;
};

}  // namespace coinsim
