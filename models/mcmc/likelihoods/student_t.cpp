// ℓ = −(ν + 1)/2 × log(1 + a²/ν)
#include <cmath>

#include <coinsim/models/mcmc/likelihood.hpp>

namespace coinsim::mcmc {
namespace {

class StudentRegression : public Likelihood {
public:
    void declare(Parameters& parameters) override {
        parameters.add("degrees_of_freedom", nu_, "Of the errors; fewer give heavier tails")
            .at_least(1)
            .at_most(1000);
    }

    Response response() const override { return Response::continuous; }
    double log_density(double margin) const override {
        return -(nu_ + 1) / 2 * std::log1p(margin * margin / nu_);
    }

private:
    double nu_ = 4;
};

const Registration<StudentRegression> student_regression(
    "student_t", "Robust linear regression with Student-t errors of unknown scale");

}  // namespace
}  // namespace coinsim::mcmc
