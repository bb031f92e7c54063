// log σ(a) in SIMD, for at most 1024 margins in whole tiles.
#pragma once

#include <span>

namespace coinsim::mcmc {

void to_log_sigmoids(std::span<double> margins);
double sum_log_sigmoids(std::span<const double> margins);

}  // namespace coinsim::mcmc
