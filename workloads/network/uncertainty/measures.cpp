#include <algorithm>
#include <cmath>
#include <numbers>

#include <coinsim/workloads/network/uncertainty/measures.hpp>

namespace coinsim {

EntropyHistogram::EntropyHistogram(std::span<const float> entropies) {
    for (const float entropy : entropies) {
        const float edge = std::ceil(entropy * entropy_bins);
        const auto bin = edge > 1 ? std::min(static_cast<std::size_t>(edge), entropy_bins) - 1 : 0;
        count[bin] += 1;
        sum[bin] += entropy;
    }
}

std::optional<double> uncertainty_calibration_error(const GradedEntropies& entropies) {
    const std::size_t inputs = entropies.right.size() + entropies.wrong.size();
    if (inputs == 0) {
        return std::nullopt;
    }
    const EntropyHistogram right(entropies.right);
    const EntropyHistogram wrong(entropies.wrong);
    double gaps = 0;
    for (std::size_t bin = 0; bin < entropy_bins; ++bin) {
        gaps += std::abs(wrong.count[bin] - right.sum[bin] - wrong.sum[bin]);
    }
    return gaps / static_cast<double>(inputs);
}

Interval calibration_error_interval(const GradedEntropies& entropies) {
    const EntropyHistogram right(entropies.right);
    const EntropyHistogram wrong(entropies.wrong);
    double variance = 0;
    double mean_noise = 0;
    for (std::size_t bin = 0; bin < entropy_bins; ++bin) {
        // Two made-up answers each way keep a bin with no mistakes from looking certain.
        const double count = right.count[bin] + wrong.count[bin];
        const double error_rate = (wrong.count[bin] + 2) / (count + 4);
        const double bin_variance = count * error_rate * (1 - error_rate);
        const double gap = wrong.count[bin] - right.sum[bin] - wrong.sum[bin];
        variance += bin_variance + (count > 0 ? gap * gap / count : 0);
        mean_noise += std::sqrt(2 / std::numbers::pi * bin_variance);
    }
    const auto inputs = static_cast<double>(entropies.right.size() + entropies.wrong.size());
    const double error = uncertainty_calibration_error(entropies).value_or(0);
    const double margin = 1.96 * std::sqrt(variance) / inputs;
    return {std::max(0.0, error - margin - mean_noise / inputs), std::min(1.0, error + margin)};
}

std::optional<double> auroc(std::span<const float> positives, std::vector<float> negatives) {
    if (positives.empty() || negatives.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(negatives);
    double wins = 0;
    for (const float score : positives) {
        const auto [first, last] = std::equal_range(negatives.begin(), negatives.end(), score);
        wins +=
            static_cast<double>(first - negatives.begin()) + static_cast<double>(last - first) / 2;
    }
    return wins / static_cast<double>(positives.size() * negatives.size());
}

}  // namespace coinsim
