#include <numbers>

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <coinsim/core/statistics.hpp>

namespace coinsim {

Interval wilson_interval(double successes, double trials) {
    constexpr double z = 1.959964;
    const double centre = successes + z * z / 2;
    const double reach = z * std::sqrt(successes * (1 - successes / trials) + z * z / 4);
    return {std::max((centre - reach) / (trials + z * z), 0.0),
            std::min((centre + reach) / (trials + z * z), 1.0)};
}

double chi_squared_tail(double statistic, double degrees_of_freedom) {
    // Far below the mean, Boost's Γ(a) overflows where the answer is simply 1.
    const bool far_below = statistic <= 0 || (degrees_of_freedom > 1000 && statistic < 1);
    return far_below ? 1 : boost::math::gamma_q(degrees_of_freedom / 2, statistic / 2);
}

double chi_squared_quantile(double probability, double degrees_of_freedom) {
    return 2 * boost::math::gamma_p_inv(degrees_of_freedom / 2, probability);
}

double student_t_quantile(double probability, double degrees_of_freedom) {
    return quantile(boost::math::students_t(degrees_of_freedom), probability);
}

double normal_quantile(double probability) {
    using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, InDouble());
}

}  // namespace coinsim
