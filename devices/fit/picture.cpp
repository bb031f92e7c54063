#include <cmath>

#include <fmt/core.h>

#include <coinsim/core/statistics.hpp>
#include <coinsim/devices/fit/picture.hpp>

namespace coinsim {
namespace {

using SeriesStyle = PlotSeries::Style;

Plot autocorrelation_plot(const StreamFit& fit) {
    PlotSeries measured{"measured, 95%"};
    PlotSeries fitted{"fitted", SeriesStyle::line, 1};
    for (const LagPoint& point : fit.lags) {
        const auto bar = Estimate::from_error(point.measured, point.standard_error);
        measured.points.push_back({point.lag, bar.value, bar.low, bar.high});
        fitted.points.push_back({point.lag, point.fitted});
    }
    return {"Correlation in time", {"lag (flips)"}, {"autocorrelation"}, {measured, fitted}};
}

Plot allan_plot(const StreamFit& fit, double period_s) {
    PlotSeries measured{"measured, 95%"};
    PlotSeries fitted{"fitted", SeriesStyle::line, 1};
    PlotSeries steady{"without drift", SeriesStyle::dashes, 2};
    for (const AllanPoint& point : fit.allan) {
        const double time_s = point.block_flips * period_s;
        const auto bar = Estimate::from_log_error(std::sqrt(point.measured),
                                                  1 / std::sqrt(2 * point.degrees_of_freedom));
        measured.points.push_back({time_s, bar.value, bar.low, bar.high});
        fitted.points.push_back({time_s, std::sqrt(point.fitted)});
        steady.points.push_back({time_s, std::sqrt(point.without_drift)});
    }
    return {"Drift",
            {"averaging time (s)", PlotAxis::Scale::logarithmic},
            {"Allan deviation of the share of ones", PlotAxis::Scale::logarithmic},
            {measured, fitted, steady}};
}

}  // namespace

std::vector<Plot> curve_plots(std::span<const CurveFit> curves) {
    const bool is_current = curves[0].measured.is_current;
    const PlotAxis drive{is_current ? "current (µA)" : "voltage (V)"};
    Plot plain{"Switching curves and the fitted table", drive, {"probability"}};
    Plot tails{
        "Their tails, against the best logistic", drive, {"probability", PlotAxis::Scale::logit}};
    for (std::size_t colour = 0; colour < curves.size(); ++colour) {
        const CurveFit& curve = curves[colour];
        PlotSeries measured{fmt::format("{:g} K", curve.measured.kelvin), SeriesStyle::points,
                            colour};
        PlotSeries table{"", SeriesStyle::line, colour};
        PlotSeries logistic{colour + 1 == curves.size() ? "logistic" : "", SeriesStyle::dashes,
                            colour};
        for (std::size_t index = 0; index < curve.table.size(); ++index) {
            const CurvePoint& point = curve.measured.points[index];
            const double x = point.drive * (is_current ? 1e6 : 1);
            const Interval bar = wilson_interval(point.probability * point.trials, point.trials);
            measured.points.push_back({x, point.probability, bar.low, bar.high});
            table.points.push_back({x, curve.table[index]});
            if (const double p = curve.logistic.probability(point.drive);
                std::min(p, 1 - p) > 1e-6) {
                logistic.points.push_back({x, p});
            }
        }
        plain.series.insert(plain.series.end(), {measured, table});
        tails.series.insert(tails.series.end(), {measured, table, logistic});
    }
    return {plain, tails};
}

void add_stream_plots(std::vector<Plot>& plots, const StreamFit& fit, double period_s) {
    plots.insert(plots.end(), {autocorrelation_plot(fit), allan_plot(fit, period_s)});
}

}  // namespace coinsim
