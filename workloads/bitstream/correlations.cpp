#include <cmath>

#include <coinsim/workloads/bitstream/correlations.hpp>

namespace coinsim {

std::optional<double> pair_correlation(const ArrayCounts& counts,
                                       std::span<const PairCount> pairs) {
    double covariance = 0;
    double most = 0;
    for (const PairCount& pair : pairs) {
        const StreamCounts& first = counts.streams[pair.first];
        const StreamCounts& second = counts.streams[pair.second];
        covariance += static_cast<double>(pair.both) / first.flips() - first.mean() * second.mean();
        most += std::sqrt(first.variance() * second.variance());
    }
    return most > 0 ? std::optional(covariance / most) : std::nullopt;
}

std::optional<double> common_correlation(const ArrayCounts& counts) {
    double mean = 0;
    double variances = 0;
    double deviations = 0;
    double most = 0;
    for (const StreamCounts& stream : counts.streams) {
        mean += stream.mean();
        variances += stream.variance();
        most += 2 * deviations * std::sqrt(stream.variance());
        deviations += std::sqrt(stream.variance());
    }
    const double mean_square = static_cast<double>(counts.squared_sums) / counts.streams[0].flips();
    return most > 0 ? std::optional((mean_square - mean * mean - variances) / most) : std::nullopt;
}

}  // namespace coinsim
