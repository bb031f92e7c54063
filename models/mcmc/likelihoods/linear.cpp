// ℓ = −a²/2
#include <coinsim/models/mcmc/likelihood.hpp>

namespace coinsim::mcmc {
namespace {

class LinearRegression : public Likelihood {
public:
    Response response() const override { return Response::continuous; }
    double log_density(double margin) const override { return -margin * margin / 2; }
};

const Registration<LinearRegression> linear_regression(
    "linear", "Linear regression with normal errors of unknown scale");

}  // namespace
}  // namespace coinsim::mcmc
