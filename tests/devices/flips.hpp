// Flips an array of devices, and takes statistics of the bits.
#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include <coinsim/devices/coin_field.hpp>

#include "support/settings.hpp"

namespace coinsim::test {

inline double sigmoid(double logit) {
    return 1 / (1 + std::exp(-logit));
}

inline double logit_of(double p) {
    return std::log(p / (1 - p));
}

inline double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

inline double variance_of(const std::vector<double>& values) {
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    return squares / static_cast<double>(values.size()) - std::pow(mean_of(values), 2);
}

/// Var sigmoid(σ N), by quadrature.
inline double logit_normal_variance(double sigma) {
    double variance = 0;
    for (int i = -800; i <= 800; ++i) {
        const double x = i / 100.0;
        variance += std::pow(sigmoid(sigma * x) - 0.5, 2) * std::exp(-x * x / 2) / 250.66283;
    }
    return variance;
}

inline std::string with_noise(std::string_view noise) {
    return fmt::format(R"({{"noise": {{{}}}}})", noise);
}

struct Flips {
    ArrayShape shape;
    std::size_t flips;
    std::vector<std::uint8_t> bits;  ///< [flip][row][column]

    Flips(std::string_view device, const ArrayShape& array, std::size_t count,
          const std::vector<float>& probability = {0.5F}, double interval_s = 1e-9)
        : shape(array), flips(count), bits(count * array.cells()) {
        CoinField(configured<Device>(device), {shape, probability, interval_s, RandomStream(1)})
            .flip_all(0, bits);
    }

    double mean() const { return mean(0, flips); }
    double mean(std::size_t first_flip, std::size_t count) const {
        const std::uint8_t* first = &bits[first_flip * shape.cells()];
        return static_cast<double>(std::accumulate(first, first + count * shape.cells(), 0L)) /
               static_cast<double>(count * shape.cells());
    }

    /// Four standard errors of the mean of as many independent fair coins.
    double tolerance() const { return 2 / std::sqrt(static_cast<double>(bits.size())); }

    std::vector<double> cell_means() const {
        std::vector<double> means(shape.cells());
        for (std::size_t flip = 0; flip < flips; ++flip) {
            for (std::size_t cell = 0; cell < means.size(); ++cell) {
                means[cell] += bits[flip * means.size() + cell] / static_cast<double>(flips);
            }
        }
        return means;
    }

    /// Between bits this many flips, rows and columns apart, about the mean of all bits.
    double correlation(std::size_t lag, std::size_t down = 0, std::size_t across = 0) const {
        const std::size_t step = (lag * shape.rows + down) * shape.columns + across;
        const double p = mean();
        double sum = 0;
        double pairs = 0;
        for (std::size_t line = 0; line < (flips - lag) * shape.rows; ++line) {
            const std::uint8_t* bit = &bits[line * shape.columns];
            const std::size_t columns = line % shape.rows + down < shape.rows ? shape.columns : 0;
            for (std::size_t column = 0; column + across < columns; ++column, ++pairs) {
                sum += (bit[column] - p) * (bit[column + step] - p);
            }
        }
        return sum / pairs / (p * (1 - p));
    }
};

inline std::string device_refusal(std::string_view device, float probability = 0.5F) {
    return refusal([&] { Flips(device, {2, 8}, 100, {probability}); });
}

}  // namespace coinsim::test
