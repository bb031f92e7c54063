// Reduces rows of many values to their leading principal components.
#pragma once

#include <cstddef>
#include <vector>

namespace coinsim::mcmc {

/// Returns rows × `count` scores, in order of variance. Each axis has its largest entry positive.
std::vector<double> principal_components(std::vector<float> rows, std::size_t columns,
                                         std::size_t count);

}  // namespace coinsim::mcmc
