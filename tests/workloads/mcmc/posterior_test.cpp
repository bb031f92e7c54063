// Posteriors whose moments are known, from tables of every awkward kind.
#include <numbers>

#include <coinsim/models/mcmc/likelihood.hpp>

#include "workloads/mcmc/studies.hpp"

namespace coinsim::mcmc {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr const char* alone = R"("draws": 2500, "comparison_draws": 0)";

/// The moments are by quadrature.
TEST(SlowPosterior, WellsHasItsKnownMomentsWithEveryExactSampler) {
    SKIP_WITHOUT_DATA();
    for (const char* sampler :
         {R"("lane": "fixed")", R"("lane": "float")", R"("sampler": "double")",
          R"("lane": "float", "bound": "absolute")"}) {
        const Outcome outcome = run_on_file(
            test::data_path("posteriors/wells.csv"),
            fmt::format(R"("target": "switched", "prior_sd": null, {}, {})", alone, sampler));
        expect_moments(outcome, 0, 0.002217, 0.079492);
        expect_moments(outcome, 1, -0.898817, 0.104456);
        expect_moments(outcome, 2, 0.462016, 0.041421);
        EXPECT_EQ(value_of(outcome, "exact"), 1);
    }
}

/// Under a flat prior the logit of a group with s ones and f zeros has the mean ψ(s) − ψ(f) and
/// the variance ψ′(s) + ψ′(f). For 6 and 2 these are 77/60 and π²/3 − 1 − Σ₁⁵ 1/k².
constexpr double logit_mean = 77.0 / 60;
const double logit_variance = std::numbers::pi * std::numbers::pi / 3 - 1 - 5269.0 / 3600;

std::string two_groups(double first, double second) {
    return "y,x\n" + repeated(fmt::format("1,{}\n0,{}\n", first, second), 6) +
           repeated(fmt::format("0,{}\n1,{}\n", first, second), 2);
}

TEST(Posterior, ColumnsMayHaveAnyScaleAndOffset) {
    for (const auto& [offset, scale] :
         {std::pair{0.0, 1.0}, {0.0, 1e-40}, {0.0, 1e60}, {1.7e9, 1.0}}) {
        const Outcome outcome = run_on_table(two_groups(offset, offset + scale),
                                             fmt::format(R"("prior_sd": null, {})", alone));
        expect_moments(outcome, 1, -2 * logit_mean / scale, std::sqrt(2 * logit_variance) / scale);
    }
}

TEST(Posterior, CoarseLanesLeaveItExact) {
    for (const char* lane : {R"("precision_bits": 3)", R"("lane": "float", "precision_bits": 4)"}) {
        const Outcome outcome =
            run_on_table(two_groups(0, 1), fmt::format(R"("prior_sd": null, {}, {})", alone, lane));
        EXPECT_GT(value_of(outcome, "bright_fraction"), 0.1);
        expect_moments(outcome, 0, logit_mean, std::sqrt(logit_variance));
    }
}

TEST(Posterior, ATargetOfWordsAndASpreadsheetsHabitsGiveTheCleanResult) {
    const Outcome clean = run_on_table("y,x\n" + repeated("1,0.5\n0,0.5\n0,1.5\n1,2\n", 3), alone);
    const Outcome saved =
        run_on_table("\xEF\xBB\xBFSurvey\r\nY;X\r\n" +
                         repeated("Yes;0,5\r\nno;0,5\r\n\r\nNO;1,5\r\nyes;2\r\n", 3),
                     alone);
    EXPECT_EQ(saved.arrays.at("draws").values, clean.arrays.at("draws").values);
    EXPECT_THAT(saved.preamble, Contains(HasSubstr("Yes rather than no")));
}

/// With a flat prior, θ is Student's t about the least-squares fit, with N − 2 degrees of freedom.
TEST(Posterior, LinearRegressionMatchesLeastSquares) {
    const std::string table = "x,y\n" + repeated("-1,1001\n-1,999\n1,1007\n1,1005\n", 5);
    const double sd = std::sqrt(20.0 / 16 / 20);
    const double sigma = std::sqrt(10) * std::tgamma(8.5) / std::tgamma(9);
    for (const char* keys : {R"("prior_sd": null)", R"("prior_sd": 1e6, "lane": "float")"}) {
        const Outcome outcome =
            run_on_table(table, fmt::format(R"("model": "linear", {}, {})", alone, keys));
        expect_moments(outcome, 0, 1003, sd);
        expect_moments(outcome, 1, 3, sd);
        expect_moments(outcome, 2, sigma, std::sqrt(20.0 / 16 - sigma * sigma));
    }
}

struct Moments {
    double weight = 0;
    double sum = 0;
    double squares = 0;

    void add(double value, double density) {
        weight += density;
        sum += density * value;
        squares += density * value * value;
    }
    double mean() const { return sum / weight; }
    double sd() const { return std::sqrt(squares / weight - mean() * mean()); }
};

/// The grid is even in log σ, which is the prior 1/σ.
TEST(Posterior, StudentRegressionWithAnOutlierAndAFirmPriorMatchesQuadrature) {
    Moments location;
    Moments scale;
    for (int i = -100; i < 200; ++i) {
        for (int k = -100; k < 100; ++k) {
            const double theta = i / 40.0;
            const double sigma = std::exp(k / 25.0);
            double density = std::exp(-theta * theta / 2);
            for (const double y : {1.0, 1.5, 2.0, 2.2, 2.5, 3.0, 3.5, 1.8, 2.9, 40.0}) {
                density *= std::pow(1 + std::pow((y - theta) / sigma, 2) / 3, -2) / sigma;
            }
            location.add(theta, density);
            scale.add(sigma, density);
        }
    }
    const Outcome outcome = run_on_table(
        "y\n1\n1.5\n2\n2.2\n2.5\n3\n3.5\n1.8\n2.9\n40\n",
        R"("model": "student_t", "degrees_of_freedom": 3, "prior_sd": 1, "comparison_draws": 0)");
    expect_moments(outcome, 0, location.mean(), location.sd());
    EXPECT_NEAR(summary_of(outcome, "mean", 1), scale.mean(), 4 * summary_of(outcome, "mcse", 1));
}

TEST(Posterior, SeparableDataGetTheirPosteriorUnderAPriorAndAWarning) {
    for (const double gap : {1.0, 1000.0}) {
        Moments slope;
        for (int i = -200; i <= 200; ++i) {
            for (int k = -20; k <= 400; ++k) {
                const double a = i / 4.0;
                const double b = (k + 0.5) / 8;
                const double both = (1 + std::exp(-a - b * gap)) * (1 + std::exp(a - b * gap));
                slope.add(b, std::exp(-(a * a + b * b) / 200) / std::pow(both, 5));
            }
        }
        const Outcome outcome =
            run_on_table("y,x\n" + repeated(fmt::format("0,-{0}\n1,{0}\n", gap), 5), alone);
        expect_moments(outcome, 1, slope.mean(), slope.sd());
        EXPECT_THAT(outcome.warnings, Contains(HasSubstr("separable")));
    }
}

/// The data fix intercept + 2 × slope, and leave the prior across that line.
TEST(Posterior, OnlyThePriorDecidesAConstantColumn) {
    const Outcome outcome = run_on_table("y,x\n" + repeated("0,2\n1,2\n", 200), alone);
    expect_moments(outcome, 1, 0, 10 / std::sqrt(5));
    EXPECT_THAT(outcome.warnings, Contains(HasSubstr("\"x\" is constant")));
}

/// The whole of a third model.
class Probit : public Likelihood {
public:
    Response response() const override { return Response::binary; }
    double log_density(double a) const override {
        return std::log(std::erfc(-a / std::numbers::sqrt2) / 2);
    }
};

const Registration<Probit> probit("probit", "Probit regression");

TEST(Posterior, ANewLikelihoodNeedsOnlyItsDensity) {
    Moments intercept;
    for (int i = -300; i < 300; ++i) {
        const double a = i / 100.0;
        intercept.add(
            a, std::exp(9 * Probit().log_density(a) + 3 * Probit().log_density(-a) - a * a / 200));
    }
    const Outcome outcome = run_on_table("y\n" + repeated("1\n1\n0\n1\n", 3),
                                         fmt::format(R"("model": "probit", {})", alone));
    expect_moments(outcome, 0, intercept.mean(), intercept.sd());
}

}  // namespace
}  // namespace coinsim::mcmc
