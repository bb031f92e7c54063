#include <cmath>
#include <limits>

#include <coinsim/models/mcmc/posterior.hpp>

namespace coinsim::mcmc {
namespace {

double dot_with_sum(const double* row, std::span<const double> origin, std::span<const double> z) {
    double sum = 0;
    for (std::size_t j = 0; j < z.size(); ++j) {
        sum += row[j] * (origin[j] + z[j]);
    }
    return sum;
}

}  // namespace

double Posterior::margin(std::size_t point, std::span<const double> z) const {
    return dot_with_sum(&features[point * parameters()], origin, z);
}

double Posterior::coefficient(std::size_t index, std::span<const double> z) const {
    return dot_with_sum(&basis[index * parameters()], origin, z);
}

/// With τ = 1/σ, each point's density has a factor τ, the prior 1/τ, and the Jacobian 1/τ for
/// each θⱼ.
double Posterior::log_prior(std::span<const double> z) const {
    const std::size_t slopes = parameters() - (continuous() ? 1 : 0);
    const double tau = slopes < parameters() ? coefficient(slopes, z) : 1;
    if (tau <= 0) {
        return -std::numeric_limits<double>::infinity();
    }
    double squares = 0;
    for (std::size_t j = 0; prior_sd && j < slopes; ++j) {
        const double standardised = coefficient(j, z) / (tau * *prior_sd);
        squares += standardised * standardised;
    }
    const double power = static_cast<double>(points()) - static_cast<double>(parameters());
    return power * std::log(tau) - squares / 2;
}

void Posterior::to_natural(std::span<const double> z, std::span<double> natural) const {
    for (std::size_t j = 0; j < parameters(); ++j) {
        natural[j] = coefficient(j, z);
    }
    if (continuous()) {
        const double sigma = 1 / natural.back();
        for (double& value : natural) {
            value *= sigma;
        }
        natural.back() = sigma;
    }
}

}  // namespace coinsim::mcmc
