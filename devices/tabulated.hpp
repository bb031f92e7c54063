// A function of one variable, sampled once so that whole arrays of cells can look it up quickly.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace coinsim {

/// Linear between evenly spaced samples, and constant beyond either end.
class Tabulated {
public:
    Tabulated(double lowest, double highest, std::size_t intervals,
              const std::function<double(double)>& function);

    double lowest() const { return lowest_; }
    double highest() const { return highest_; }

    double operator()(double x) const;
    /// Replaces each x by the function's value. The length is a multiple of `patch_width`.
    void evaluate(std::span<float> x) const;

    /// Of a function that never falls, and is not constant.
    Tabulated inverse(std::size_t intervals) const;

private:
    double lowest_;
    double highest_;
    double density_;  ///< Samples per unit of x.
    std::vector<float> samples_;
};

/// Joins the points (x, y) by straight lines, and is constant beyond them. `x` never falls.
double interpolate_points(std::span<const double> x, std::span<const double> y, double at);

}  // namespace coinsim
