// Distributions and summary statistics that more than one part of coinsim needs.
#pragma once

namespace coinsim {

struct Interval {
    double low = 0;
    double high = 0;
};

/// Wilson's 95% interval for a chance that gave `successes` in `trials`.
Interval wilson_interval(double successes, double trials);

/// The chance that a χ² variable is at least `statistic`.
double chi_squared_tail(double statistic, double degrees_of_freedom);
/// The value that a χ² variable stays below with this `probability`.
double chi_squared_quantile(double probability, double degrees_of_freedom);

/// The value that Student's t stays below with this `probability`.
double student_t_quantile(double probability, double degrees_of_freedom);

/// The value that a standard normal variable stays below with this `probability`.
double normal_quantile(double probability);

}  // namespace coinsim
