#include <array>

#include <fmt/core.h>

#include <coinsim/core/integers.hpp>
#include <coinsim/devices/fit/plot_scale.hpp>

namespace coinsim {
namespace {

constexpr std::size_t plot_width = 520;
constexpr std::size_t plot_height = 360;
constexpr double plot_left = 76;
constexpr double plot_right = 500;
constexpr double plot_top = 40;
constexpr double plot_bottom = 305;

/// Okabe and Ito's colours, which colour-blind readers tell apart.
const char* plot_colour(const PlotSeries& series) {
    constexpr std::array colours{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"};
    return colours[series.colour % colours.size()];
}

std::string svg_text(double x, double y, std::string_view anchor, std::string_view text,
                     std::string_view attributes = "") {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' {}>{}</text>\n", x, y, anchor,
                       attributes, text);
}

std::string svg_line(double x1, double y1, double x2, double y2, std::string_view colour) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", x1, y1, x2, y2,
                       colour);
}

std::string draw_axes(const Plot& plot, const PlotScale& x, const PlotScale& y) {
    std::string svg = svg_text(plot_left, plot_top - 14, "start", plot.title,
                               "font-size='15' font-weight='bold'");
    for (const double tick : x.ticks()) {
        svg += svg_line(x.pixel(tick), plot_top, x.pixel(tick), plot_bottom, "#e4e4e4");
        svg += svg_text(x.pixel(tick), plot_bottom + 17, "middle", fmt::format("{:g}", tick));
    }
    for (const double tick : y.ticks()) {
        svg += svg_line(plot_left, y.pixel(tick), plot_right, y.pixel(tick), "#e4e4e4");
        svg += svg_text(plot_left - 6, y.pixel(tick) + 4, "end", fmt::format("{:g}", tick));
    }
    svg += svg_line(plot_left, plot_bottom, plot_right, plot_bottom, "#444");
    svg += svg_line(plot_left, plot_top, plot_left, plot_bottom, "#444");
    svg += svg_text((plot_left + plot_right) / 2, plot_bottom + 38, "middle", plot.x.label);
    return svg + svg_text(-(plot_top + plot_bottom) / 2, 18, "middle", plot.y.label,
                          "transform='rotate(-90)'");
}

std::string draw_series(const PlotSeries& series, const PlotScale& x, const PlotScale& y) {
    std::string marks;
    std::string corners;
    for (const PlotPoint& point : series.points) {
        if (!x.shows(point.x) || !y.shows(point.y)) {
            continue;
        }
        const double across = x.pixel(point.x);
        corners += fmt::format("{:.1f},{:.1f} ", across, y.pixel(point.y));
        marks += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2.6' fill='{}'/>\n", across,
                             y.pixel(point.y), plot_colour(series));
        if (point.low < point.high) {
            marks += svg_line(across, y.pixel(point.low), across, y.pixel(point.high),
                              plot_colour(series));
        }
    }
    return series.style == PlotSeries::Style::points
               ? marks
               : fmt::format(
                     "<polyline points='{}' fill='none' stroke='{}' stroke-width='1.4' "
                     "stroke-dasharray='{}'/>\n",
                     corners, plot_colour(series),
                     series.style == PlotSeries::Style::dashes ? "5 4" : "none");
}

/// It stands in the upper corner that the first series leaves free.
std::string draw_legend(const Plot& plot) {
    const std::vector<PlotPoint>& first = plot.series.at(0).points;
    const bool rises = !first.empty() && first.front().y < first.back().y;
    constexpr std::array symbols{"●", "—", "- -"};
    std::string svg;
    double height = plot_top;
    for (const PlotSeries& series : plot.series) {
        if (!series.label.empty()) {
            svg += svg_text(rises ? plot_left + 10 : plot_right - 6, height += 16,
                            rises ? "start" : "end",
                            fmt::format("{} {}", symbols.at(static_cast<std::size_t>(series.style)),
                                        series.label),
                            fmt::format("fill='{}'", plot_colour(series)));
        }
    }
    return svg;
}

std::string draw_plot(const Plot& plot) {
    std::vector<double> across;
    std::vector<double> up;
    for (const PlotSeries& series : plot.series) {
        for (const PlotPoint& point : series.points) {
            across.push_back(point.x);
            up.push_back(point.y);
        }
    }
    const PlotScale x(plot.x.scale, across, plot_left, plot_right);
    const PlotScale y(plot.y.scale, up, plot_bottom, plot_top);
    std::string svg = draw_axes(plot, x, y);
    for (const PlotSeries& series : plot.series) {
        svg += draw_series(series, x, y);
    }
    return svg + draw_legend(plot);
}

}  // namespace

std::string draw_plots(std::span<const Plot> plots) {
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='12' fill='#222'>\n"
        "<rect width='100%' height='100%' fill='white'/>\n",
        2 * plot_width, ceil_div(plots.size(), 2) * plot_height);
    for (std::size_t index = 0; index < plots.size(); ++index) {
        svg += fmt::format("<g transform='translate({} {})'>\n{}</g>\n", index % 2 * plot_width,
                           index / 2 * plot_height, draw_plot(plots[index]));
    }
    return svg + "</svg>\n";
}

}  // namespace coinsim
