// The energy of a source that has no physics to work it out from.
#pragma once

#include <optional>
#include <vector>

#include <coinsim/devices/coin_source.hpp>

namespace coinsim {

class FlatEnergySource : public CoinSource {
public:
    void declare(Parameters& parameters) override {
        parameters
            .add("flip_energy_j", flip_energy_j_,
                 "Energy of one flip with its sensing; null is coin_write_j plus coin_read_j")
            .unit("J")
            .at_least(0)
            .at_most(1);
    }

    std::vector<Cost> events(const Operation& /*operation*/) const override {
        if (flip_energy_j_) {
            return {{"flip", "flip_energy_j", 1, flip_energy_j_}};
        }
        return {{"write", "coin_write_j"}, {"read", "coin_read_j"}};
    }

private:
    std::optional<double> flip_energy_j_;
};

}  // namespace coinsim
