#include <algorithm>
#include <array>
#include <cmath>

#include <Eigen/Cholesky>

#include <coinsim/workloads/mcmc/tuning/laplace.hpp>

namespace coinsim::mcmc {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Cholesky = Eigen::LLT<MatrixXd>;

/// Rows of `width` values, as the columns of a matrix.
template <class Values>
auto as_columns(Values& values, std::size_t width) {
    using Value = std::remove_reference_t<decltype(*values.data())>;
    using Matrix = std::conditional_t<std::is_const_v<Value>, const MatrixXd, MatrixXd>;
    return Eigen::Map<Matrix>(values.data(), static_cast<Eigen::Index>(width),
                              static_cast<Eigen::Index>(values.size() / width));
}

VectorXd origin_of(const Posterior& posterior) {
    return as_columns(posterior.origin, posterior.parameters());
}

VectorXd margins_of(const Posterior& posterior, const VectorXd& direction) {
    return as_columns(posterior.features, posterior.parameters()).transpose() * direction;
}

double log_posterior(const Posterior& posterior, const VectorXd& z) {
    double sum = posterior.log_prior({z.data(), posterior.parameters()});
    for (const double margin : margins_of(posterior, origin_of(posterior) + z)) {
        sum += posterior.likelihood->log_density(margin);
    }
    return sum;
}

/// Substitutes z = shift + L^−ᵀ z′, where L Lᵀ is the precision.
void rebase(Posterior& posterior, const VectorXd& shift, const Cholesky& precision) {
    const std::size_t width = posterior.parameters();
    const MatrixXd upper = precision.matrixU();
    as_columns(posterior.origin, width) = upper * (origin_of(posterior) + shift);
    precision.matrixL().solveInPlace(as_columns(posterior.features, width));
    precision.matrixL().solveInPlace(as_columns(posterior.basis, width));
}

struct Derivatives {
    VectorXd gradient;
    MatrixXd curvature;  ///< The negative Hessian.

    double misshape() const {
        return (curvature - MatrixXd::Identity(gradient.size(), gradient.size()))
            .cwiseAbs()
            .maxCoeff();
    }
};

/// Where derivatives are taken: at z = 0, or on average over a standard normal z.
enum class Over { origin, normal };

/// The mean of ℓ′ and −ℓ″ over a normal margin, by Stein's lemma and five-point Gauss–Hermite
/// quadrature. With a small `spread` these are central differences.
std::pair<double, double> slope_and_bend(const Likelihood& likelihood, double margin,
                                         double spread) {
    constexpr std::array<std::pair<double, double>, 2> rule{
        {{1.355626179974266, 0.2220759220056126}, {2.856970013872806, 0.01125741132772069}}};
    const double centre = likelihood.log_density(margin);
    double slope = 0;
    double bend = 0;
    for (const auto& [node, weight] : rule) {
        const double above = likelihood.log_density(margin + node * spread) - centre;
        const double below = likelihood.log_density(margin - node * spread) - centre;
        slope += weight * node * (above - below);
        bend -= weight * (node * node - 1) * (above + below);
    }
    return {slope / spread, bend / (spread * spread)};
}

/// With `concave_only`, terms that could make the curvature indefinite are left out.
Derivatives likelihood_derivatives(const Posterior& posterior, Over over, bool concave_only) {
    constexpr double least_spread = 1.0 / 1024;
    const auto features = as_columns(posterior.features, posterior.parameters());
    const VectorXd margins = margins_of(posterior, origin_of(posterior));
    VectorXd slopes(margins.size());
    VectorXd bends(margins.size());
    for (Eigen::Index n = 0; n < margins.size(); ++n) {
        const double spread =
            std::max(over == Over::normal ? features.col(n).norm() : 0, least_spread);
        const auto [slope, bend] = slope_and_bend(*posterior.likelihood, margins[n], spread);
        slopes[n] = slope;
        bends[n] = concave_only ? std::max(bend, 0.0) : bend;
    }
    const MatrixXd weighted = features * bends.asDiagonal();
    return {features * slopes, weighted * features.transpose()};
}

/// Of (N − D) log τ − ½Σρⱼ², with ρⱼ = φⱼ/(τ × prior_sd). A binary response has τ = 1.
void add_prior_derivatives(const Posterior& posterior, bool concave_only, Derivatives& sum) {
    const auto basis = as_columns(posterior.basis, posterior.parameters());
    const VectorXd phi = basis.transpose() * origin_of(posterior);
    const Eigen::Index slopes = phi.size() - (posterior.continuous() ? 1 : 0);
    const double tau = posterior.continuous() ? phi[slopes] : 1;
    VectorXd log_tau_slope = VectorXd::Zero(phi.size());
    if (posterior.continuous()) {
        log_tau_slope = basis.col(slopes) / tau;
    }
    VectorXd pull = VectorXd::Zero(phi.size());
    for (Eigen::Index j = 0; posterior.prior_sd && j < slopes; ++j) {
        const double unit = tau * *posterior.prior_sd;
        const VectorXd rho_slope = (basis.col(j) - phi[j] * log_tau_slope) / unit;
        pull += phi[j] / unit * rho_slope;
        sum.curvature += rho_slope * rho_slope.transpose();
    }
    const double power = static_cast<double>(posterior.points()) - static_cast<double>(phi.size());
    sum.gradient += power * log_tau_slope - pull;
    sum.curvature += power * log_tau_slope * log_tau_slope.transpose();
    if (!concave_only) {
        sum.curvature -= pull * log_tau_slope.transpose() + log_tau_slope * pull.transpose();
    }
}

/// A little damping keeps the factor finite where rounding hides a direction; the next step,
/// in whiter coordinates, sees it.
Derivatives definite_derivatives(const Posterior& posterior, Over over) {
    Derivatives sum;
    for (const bool concave_only : {false, true}) {
        sum = likelihood_derivatives(posterior, over, concave_only);
        add_prior_derivatives(posterior, concave_only, sum);
        sum.curvature.diagonal().array() = sum.curvature.diagonal().array() * (1 + 1e-10) + 1e-20;
        if (Cholesky(sum.curvature).info() == Eigen::Success) {
            break;
        }
    }
    return sum;
}

/// Halves the step until it does no harm beyond rounding.
VectorXd shortened(VectorXd step, ModeSearch& search) {
    const double least = search.log_density - 1e-10 * (1 + std::abs(search.log_density));
    for (int halving = 0; halving < 60; ++halving, step /= 2) {
        if (const double density = log_posterior(search.posterior, step); density >= least) {
            search.log_density = density;
            return step;
        }
    }
    return VectorXd::Zero(step.size());
}

double largest_relative_change(const Posterior& posterior, const VectorXd& step) {
    const VectorXd margins = margins_of(posterior, origin_of(posterior));
    return (margins_of(posterior, step).array().abs() / (1 + margins.array().abs())).maxCoeff();
}

}  // namespace

/// Separable data show themselves by steps that gain nothing and yet still move the margins.
ModeSearch find_mode(Posterior start) {
    ModeSearch search{std::move(start)};
    Posterior& posterior = search.posterior;
    const auto width = static_cast<Eigen::Index>(posterior.parameters());
    search.log_density = log_posterior(posterior, VectorXd::Zero(width));
    for (int round = 0; round < 300 && !search.converged; ++round) {
        const Derivatives derivatives = definite_derivatives(posterior, Over::origin);
        const Cholesky precision(derivatives.curvature);
        const VectorXd step = precision.solve(derivatives.gradient);
        const double gain = step.dot(derivatives.gradient);
        const bool settled = largest_relative_change(posterior, step) < 0.005;
        if (precision.info() != Eigen::Success || !std::isfinite(gain) ||
            (!posterior.prior_sd && gain < 1e-9 && !settled)) {
            break;
        }
        search.converged = settled && gain < 1e-3 && derivatives.misshape() < 0.1;
        rebase(posterior, shortened(step, search), precision);
    }
    return search;
}

void fit_normal(Posterior& posterior) {
    Posterior fitted = posterior;
    const std::vector<double> centre(posterior.parameters());
    for (int round = 0; round < 12; ++round) {
        const Derivatives derivatives = definite_derivatives(fitted, Over::normal);
        const Cholesky precision(derivatives.curvature);
        const VectorXd step = precision.solve(derivatives.gradient);
        rebase(fitted, step, precision);
        if (precision.info() != Eigen::Success || !std::isfinite(fitted.log_prior(centre))) {
            return;
        }
        if (step.norm() < 0.05 && derivatives.misshape() < 0.02) {
            posterior = std::move(fitted);
            return;
        }
    }
}

double match_moments(Posterior& posterior, std::span<const double> draws, double trust) {
    MatrixXd centred = as_columns(draws, posterior.parameters());
    const VectorXd mean = centred.rowwise().mean();
    centred.colwise() -= mean;
    const MatrixXd identity = MatrixXd::Identity(mean.size(), mean.size());
    const MatrixXd scatter = centred * centred.transpose();
    const MatrixXd covariance =
        trust / static_cast<double>(centred.cols()) * scatter + (1 - trust) * identity;
    rebase(posterior, mean, Cholesky(Cholesky(covariance).solve(identity)));
    return std::max(mean.cwiseAbs().maxCoeff(),
                    covariance.diagonal().array().log().abs().maxCoeff() / 2);
}

/// Gram–Schmidt. Projecting twice removes what rounding left the first time.
std::vector<std::size_t> dependent_columns(const Posterior& posterior) {
    MatrixXd columns = as_columns(posterior.features, posterior.parameters()).transpose();
    std::vector<std::size_t> dependent;
    for (Eigen::Index j = 0; j < columns.cols(); ++j) {
        VectorXd rest = columns.col(j);
        for (int pass = 0; pass < 2; ++pass) {
            const VectorXd shares = columns.leftCols(j).transpose() * rest;
            rest -= columns.leftCols(j) * shares;
        }
        if (rest.norm() > 1e-12 * columns.col(j).norm()) {
            columns.col(j) = rest.normalized();
        } else {
            columns.col(j).setZero();
            dependent.push_back(j);
        }
    }
    return dependent;
}

}  // namespace coinsim::mcmc
