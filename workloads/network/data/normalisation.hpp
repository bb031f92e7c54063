// Scales stored values and standardises them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {

/// y = (x·scale − mean) / std, for each value of one input.
class Normalisation {
public:
    Normalisation(const Source& source, const DataOptions& options);

    void apply(float* values) const;

    std::optional<float> step;  ///< Set if every result is from 0 to 255 whole steps.
    std::string description;

private:
    std::vector<float> factors_;
    std::vector<float> offsets_;
};

}  // namespace coinsim::data
