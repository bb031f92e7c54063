// ℓ = log σ(a) = −log(1 + e^−a)
#include <algorithm>
#include <cmath>

#include <coinsim/models/mcmc/likelihood.hpp>
#include <coinsim/models/mcmc/likelihoods/logistic_kernel.hpp>

namespace coinsim::mcmc {
namespace {

class Logistic : public Likelihood {
public:
    Response response() const override { return Response::binary; }

    double log_density(double margin) const override {
        return std::min(margin, 0.0) - std::log1p(std::exp(-std::abs(margin)));
    }

    void to_log_densities(std::span<double> margins) const override { to_log_sigmoids(margins); }
    double sum_log_densities(std::span<const double> margins) const override {
        return sum_log_sigmoids(margins);
    }
};

const Registration<Logistic> logistic("logistic", "Logistic regression of a two-valued target");

}  // namespace
}  // namespace coinsim::mcmc
