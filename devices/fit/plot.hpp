// Draws plots of points and lines as one SVG picture.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace coinsim {

struct PlotAxis {
    enum class Scale { linear, logarithmic, logit };

    std::string label;
    Scale scale = Scale::linear;
};

struct PlotPoint {
    double x = 0;
    double y = 0;
    /// The ends of an error bar, if they differ.
    double low = 0;
    double high = 0;
};

struct PlotSeries {
    enum class Style { points, line, dashes };

    std::string label;  ///< An empty one stays out of the legend.
    Style style = Style::points;
    std::size_t colour = 0;
    std::vector<PlotPoint> points;  ///< Those that an axis cannot show are left out.
};

/// Texts are written as they are, so none may come from a user.
struct Plot {
    std::string title;
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotSeries> series;
};

/// Two plots to a row.
std::string draw_plots(std::span<const Plot> plots);

}  // namespace coinsim
