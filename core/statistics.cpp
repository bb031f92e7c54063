#include <boost/math/special_functions/gamma.hpp>

#include <coinsim/core/statistics.hpp>

namespace coinsim {

double chi_squared_tail(double statistic, double degrees_of_freedom) {
    // Far below the mean, Boost's Γ(a) overflows where the answer is simply 1.
    const bool far_below = statistic <= 0 || (degrees_of_freedom > 1000 && statistic < 1);
    return far_below ? 1 : boost::math::gamma_q(degrees_of_freedom / 2, statistic / 2);
}

double chi_squared_quantile(double probability, double degrees_of_freedom) {
    return 2 * boost::math::gamma_p_inv(degrees_of_freedom / 2, probability);
}

}  // namespace coinsim
