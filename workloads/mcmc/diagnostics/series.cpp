#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numeric>

#include <unsupported/Eigen/FFT>

#include <coinsim/workloads/mcmc/diagnostics/series.hpp>

namespace coinsim::mcmc {
namespace {

struct Variances {
    double within = 0;
    double pooled = 0;
};

Variances variances_of(const Series& series) {
    std::vector<double> means;
    double within = 0;
    for (std::size_t chain = 0; chain < series.chains; ++chain) {
        means.push_back(mean_of(series.chain(chain)));
        within += variance_of(series.chain(chain)) / static_cast<double>(series.chains);
    }
    return {within, within * (1 - 1 / static_cast<double>(series.length())) + variance_of(means)};
}

/// The mean over chains. Most series need few lags, which dot products give soonest.
class Autocovariance {
public:
    explicit Autocovariance(Series series) : centred_(std::move(series)) {
        for (std::size_t chain = 0; chain < centred_.chains; ++chain) {
            const auto values =
                std::span(centred_.values).subspan(chain * centred_.length(), centred_.length());
            const double mean = mean_of(values);
            std::ranges::transform(values, values.begin(), [mean](double v) { return v - mean; });
        }
    }

    double operator()(std::size_t lag) {
        constexpr std::size_t direct_lags = 256;
        if (lag >= direct_lags && all_lags_.empty()) {
            transform();
        }
        const double sum = lag < direct_lags ? lagged_products(lag) : all_lags_[lag];
        return sum / static_cast<double>(centred_.values.size());
    }

private:
    double lagged_products(std::size_t lag) const {
        using View = Eigen::Map<const Eigen::VectorXd>;
        const auto count = static_cast<Eigen::Index>(centred_.length() - lag);
        double sum = 0;
        for (std::size_t chain = 0; chain < centred_.chains; ++chain) {
            const double* first = centred_.chain(chain).data();
            sum += View(first, count).dot(View(first + lag, count));
        }
        return sum;
    }

    void transform() {
        Eigen::FFT<double> fft;
        std::vector<double> padded(std::bit_ceil(2 * centred_.length()));
        std::vector<std::complex<double>> spectrum;
        std::vector<std::complex<double>> power(padded.size());
        for (std::size_t chain = 0; chain < centred_.chains; ++chain) {
            std::ranges::copy(centred_.chain(chain), padded.begin());
            fft.fwd(spectrum, padded);
            for (std::size_t k = 0; k < power.size(); ++k) {
                power[k] += std::norm(spectrum[k]);
            }
        }
        fft.inv(all_lags_, power);
    }

    Series centred_;
    std::vector<double> all_lags_;
};

}  // namespace

double mean_of(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double variance_of(std::span<const double> values) {
    const double mean = mean_of(values);
    const auto square = [mean](double value) { return (value - mean) * (value - mean); };
    return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(), square) /
           static_cast<double>(values.size() - 1);
}

Series split_chains(const Series& series) {
    Series halves{2 * series.chains};
    halves.values.reserve(series.values.size());
    for (std::size_t chain = 0; chain < series.chains; ++chain) {
        const std::span<const double> values = series.chain(chain);
        for (const auto half : {values.first(values.size() / 2), values.last(values.size() / 2)}) {
            halves.values.insert(halves.values.end(), half.begin(), half.end());
        }
    }
    return halves;
}

double scale_reduction(const Series& series) {
    const Variances variances = variances_of(series);
    return std::sqrt(variances.pooled / variances.within);
}

/// Sums pairs of autocorrelations while they are positive, never letting them rise, and then the
/// next even one. The floor on τ is that of Vehtari et al. (2021).
double effective_size(Series series) {
    const Variances variances = variances_of(series);
    const std::size_t length = series.length();
    const auto total = static_cast<double>(series.values.size());
    Autocovariance autocovariance(std::move(series));
    const auto correlation = [&](std::size_t lag) {
        return 1 - (variances.within - autocovariance(lag)) / variances.pooled;
    };
    double even = 1;
    double pair = even + correlation(1);
    double least_pair = pair;
    double tau = -1;
    for (std::size_t lag = 2; lag + 2 < length && pair > 0; lag += 2) {
        least_pair = std::min(least_pair, pair);
        tau += 2 * least_pair;
        even = correlation(lag);
        pair = even + correlation(lag + 1);
    }
    tau += pair >= 0 ? even : std::max(even, 0.0);
    return total / std::max(tau, 1 / std::log10(total));
}

}  // namespace coinsim::mcmc
