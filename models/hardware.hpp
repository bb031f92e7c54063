// The `hardware` keys that every workload has.
#pragma once

#include <coinsim/core/parameters.hpp>
#include <coinsim/models/technology.hpp>

namespace coinsim {

struct Hardware {
    double clock_hz = 1e9;
    Technology technology;

    void declare(Parameters& parameters) {
        parameters.add("clock_hz", clock_hz, "Clock rate").unit("Hz").at_least(1).at_most(1e12);
        parameters.group(
            "technology", [this](Parameters& members) { technology.declare(members); },
            "Energy and area constants: a technology file, single overrides, or both");
    }
};

}  // namespace coinsim
