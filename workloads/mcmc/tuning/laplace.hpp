// Finds coordinates in which a posterior is near the standard normal.
#pragma once

#include <span>
#include <vector>

#include <coinsim/models/mcmc/posterior.hpp>

namespace coinsim::mcmc {

struct ModeSearch {
    Posterior posterior;  ///< With its origin where the search ended, and unit curvature there.
    double log_density = 0;
    bool converged = false;
};

/// Newton's method from the origin. It whitens again at each step, so columns of any scale, and
/// with any offset, are no harder than others.
ModeSearch find_mode(Posterior start);

/// Moves from the mode to the normal law nearest the posterior: the
/// gradient averages 0 under it, and the curvature 1. Unlike the mode, it follows skew. If the
/// iteration does not settle, nothing changes.
void fit_normal(Posterior& posterior);

/// Moves the origin to the mean of `draws` (rows of z), and whitens by their covariance, which
/// counts for `trust` against the present shape. Returns the largest change, in the present units,
/// of a coordinate's mean or log standard deviation.
double match_moments(Posterior& posterior, std::span<const double> draws, double trust);

/// The columns of the features that are linear combinations of earlier ones.
std::vector<std::size_t> dependent_columns(const Posterior& posterior);

}  // namespace coinsim::mcmc
