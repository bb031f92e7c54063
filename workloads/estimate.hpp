// Adds a figure together with its 95% interval.
#pragma once

#include <optional>

#include <coinsim/core/statistics.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

/// The ends are undefined if the figure is, or if there is no interval.
inline void add_estimate(Outcome& outcome, const Figure& figure,
                         const std::optional<Interval>& interval) {
    const auto end = [&](double Interval::*which) {
        return figure.value && interval ? std::optional(*interval.*which) : std::nullopt;
    };
    outcome.figures.push_back(figure);
    outcome.figures.push_back(
        {figure.name + "_low", end(&Interval::low), figure.unit, "Lower end of the 95% interval"});
    outcome.figures.push_back({figure.name + "_high", end(&Interval::high), figure.unit,
                               "Upper end of the 95% interval"});
}

}  // namespace coinsim
