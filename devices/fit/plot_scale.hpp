// Maps the values on one axis of a plot to pixels, and chooses its ticks.
#pragma once

#include <span>
#include <vector>

#include <coinsim/devices/fit/plot.hpp>

namespace coinsim {

class PlotScale {
public:
    /// Covers `values`, with a margin.
    PlotScale(PlotAxis::Scale scale, std::span<const double> values, double first_pixel,
              double last_pixel);

    bool shows(double value) const;
    /// A value beyond the axis goes to its end.
    double pixel(double value) const;
    std::vector<double> ticks() const;

private:
    double stretched(double value) const;

    PlotAxis::Scale scale_;
    double first_pixel_;
    double last_pixel_;
    double low_ = 0;
    double high_ = 1;
};

}  // namespace coinsim
