// Small posteriors for tests of the block.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/models/mcmc/posterior.hpp>

namespace coinsim::mcmc {

inline std::shared_ptr<const Likelihood> likelihood_named(const std::string& name) {
    const auto entries = registered(Likelihood::kind);
    return std::static_pointer_cast<Likelihood>(
        (*std::ranges::find(entries, name, &RegistryEntry::name))->create());
}

inline std::vector<double> normals(std::size_t count, double scale, std::uint64_t seed) {
    std::vector<float> values(count);
    RandomStream(seed).gaussians(0, 0, values);
    std::vector<double> scaled(count);
    // The odd factor fills all 52 bits of each mantissa.
    std::ranges::transform(values, scaled.begin(), [&](float v) { return v * scale * 0.9873; });
    return scaled;
}

/// Its logistic version is near the standard normal when `origin_scale` is 0.
inline Posterior random_posterior(std::size_t points, std::size_t parameters,
                                  double origin_scale = 0, const std::string& model = "logistic") {
    std::vector<double> basis(parameters * parameters);
    for (std::size_t j = 0; j < parameters; ++j) {
        basis[j * parameters + j] = 1;
    }
    return {likelihood_named(model), 10, normals(points * parameters, 2 / std::sqrt(points), 1),
            normals(parameters, origin_scale, 2), basis};
}

}  // namespace coinsim::mcmc
