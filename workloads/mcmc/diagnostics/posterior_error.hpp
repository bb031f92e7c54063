// How far a sample's means and standard deviations are from a reference's.
#pragma once

#include <optional>

#include <coinsim/core/statistics.hpp>
#include <coinsim/workloads/mcmc/diagnostics/summary.hpp>

namespace coinsim::mcmc {

/// The worst over the parameters. The bounds hold for all of them at once with 95% confidence,
/// and count the Monte Carlo error of both samples, so a short run has a high upper bound.
struct BoundedError {
    std::optional<double> value;
    std::optional<Interval> bounds;
};

struct PosteriorError {
    BoundedError mean;  ///< In the reference's standard deviations.
    BoundedError sd;    ///< Relative.
};

PosteriorError posterior_error(const Summary& sample, const Summary& reference);

}  // namespace coinsim::mcmc
