// The fixed-point lane's log density: straight lines between knots that lie below the curve.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <coinsim/models/mcmc/likelihood.hpp>

namespace coinsim::mcmc {

/// Each grid is a power of two: 2^-bits.
struct TableGrids {
    int margin_bits = 10;
    int knot_bits = 3;
    int value_bits = 16;

    /// Rounding leaves a gap at every point, so beyond 4096 points the grids get finer to keep
    /// the number of bright points small.
    static TableGrids for_points(std::size_t points);
};

/// Margins and values are whole numbers of their grids. The knots span margins from −16 to 16.
class DensityTable {
public:
    DensityTable(const Likelihood& likelihood, TableGrids grids);

    /// Above the knots it is the end value, and below them the density itself, rounded down.
    double operator()(double margin) const;

    const TableGrids& grids() const { return grids_; }
    const std::vector<std::int32_t>& knots() const { return knots_; }
    std::int32_t reach() const { return std::int32_t{16} << grids_.margin_bits; }
    int fraction_bits() const { return grids_.margin_bits - grids_.knot_bits; }

private:
    const Likelihood& likelihood_;
    TableGrids grids_;
    std::vector<std::int32_t> knots_;  ///< With one to spare at the end.
};

}  // namespace coinsim::mcmc
