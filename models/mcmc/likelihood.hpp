// The likelihood of one data point, as a function of one number: its margin a.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/registry.hpp>

namespace coinsim::mcmc {

/// Lanes work on this many points at once.
inline constexpr std::size_t tile_points = 8;

enum class Response {
    binary,      ///< a = ±x·θ, by the label. The density must rise with a.
    continuous,  ///< a = (y − x·θ)/σ. The density must be even, and fall with |a|.
};

/// A new model defines `response` and `log_density`. Bounds, tables and tuning follow from them.
class Likelihood : public Model {
public:
    static constexpr std::string_view kind = "likelihood";

    void declare(Parameters& /*parameters*/) override {}

    virtual Response response() const = 0;
    /// Up to a constant, which must leave it at or below 0.
    virtual double log_density(double margin) const = 0;

    /// These two may be overridden for speed. They get at most 1024 margins, in whole tiles.
    virtual void to_log_densities(std::span<double> margins) const {
        for (double& margin : margins) {
            margin = log_density(margin);
        }
    }
    virtual double sum_log_densities(std::span<const double> margins) const {
        double sum = 0;
        for (const double margin : margins) {
            sum += log_density(margin);
        }
        return sum;
    }
};

}  // namespace coinsim::mcmc
