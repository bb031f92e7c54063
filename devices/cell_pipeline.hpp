// Runs a device's models over one patch, and again whenever device time reaches an update.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <coinsim/devices/cell_model.hpp>

namespace coinsim {

/// How each cell flips. With no `correlation`, flips are independent.
struct Chains {
    std::vector<float> probability;
    std::vector<float> correlation;
};

class CellPipeline {
public:
    static constexpr std::uint64_t no_update = std::numeric_limits<std::uint64_t>::max();

    CellPipeline(std::span<const Chosen<CellModel>> models, const Region& region,
                 double flip_interval_s, const RandomStream& stream, std::vector<float> programmed);

    /// The first flip for which the present state does not hold.
    std::uint64_t next_update() const;
    /// Advances every model that is due at `next_update()`.
    void advance();

    /// The chains in the present state. If no update will come, call it only once.
    Chains evaluate();

private:
    struct Step {
        Chosen<CellModel> model;
        RandomStream stream;
        double flips_per_update;
        std::vector<float> state;
        std::uint64_t update = 0;

        std::uint64_t next_update() const;
    };

    Cells view(Step& step, Chains& chains) const;
    void apply(Step& step, Chains& chains) const;

    Region region_;
    double flip_interval_s_;
    Chains fixed_;             ///< After the leading models that never change.
    std::vector<Step> steps_;  ///< The rest.
};

}  // namespace coinsim
