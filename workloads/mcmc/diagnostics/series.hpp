// One quantity along several chains, and the classical statistics of how well they mix.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace coinsim::mcmc {

struct Series {
    std::size_t chains = 1;
    std::vector<double> values;  ///< chains × length

    std::size_t length() const { return values.size() / chains; }
    std::span<const double> chain(std::size_t index) const {
        return std::span(values).subspan(index * length(), length());
    }
};

/// Makes two chains of each. The middle value of an odd length is dropped.
Series split_chains(const Series& series);

/// √(pooled variance / variance within chains). Both need at least two chains.
double scale_reduction(const Series& series);
/// By Geyer's initial monotone sequence, on autocorrelations pooled over the chains.
double effective_size(Series series);

double mean_of(std::span<const double> values);
/// With n − 1 degrees of freedom.
double variance_of(std::span<const double> values);

}  // namespace coinsim::mcmc
